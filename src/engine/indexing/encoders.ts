import { compact } from 'es-toolkit';
import { EMBEDDING_PACKS, type EmbeddingPack, type Encoder } from '../../diary/encoding.ts';
import type { PackStatus } from '../../models/status.ts';
import type { Supervisor } from '../../models/supervisor.ts';

/** The packs that embed, as indexing and search see them. */
export interface Encoders {
  /** Those that are loaded. Asking starts any that is switched on, once the text pack has had its turn. */
  ready(): Encoder[];
  status(pack: EmbeddingPack): Pick<PackStatus, 'isOn' | 'phase' | 'problem'>;
  /** Whether the user has switched it off. A pack also counts as off until the choice has been read. */
  isRemoved(pack: EmbeddingPack): Promise<boolean>;
}

export function encodersOf(models: Supervisor): Encoders {
  const status = (pack: EmbeddingPack): PackStatus => models.pack(pack).status();
  return {
    status,
    isRemoved: (pack) => models.switches.isSwitchedOff(pack),
    ready() {
      const { isOn, phase } = status('languages');
      const isItsTurn = ['ready', 'failed'].includes(status('text').phase);
      // A failure shows in its status.
      if (isOn && phase === 'idle' && isItsTurn)
        models
          .pack('languages')
          .load()
          .catch(() => {});
      return compact(EMBEDDING_PACKS.map((pack) => models.pack(pack).current()));
    },
  };
}
