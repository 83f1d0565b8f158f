import { compact } from 'es-toolkit';
import type { Reader } from '../../../diary/reader.ts';
import type { Supervisor } from '../../../models/supervisor.ts';
import type { EngineContext } from '../../host/context.ts';

/** The packs that read, the most careful last. */
export interface ReaderPacks {
  /** Whether one is ready or on its way. */
  areExpected(): boolean;
  ready(): Reader[];
  /** Waits for those that are starting, but not for Careful reading's download. Any that fail are left out. */
  gather(): Promise<Reader[]>;
}

export function readersOf(models: Supervisor, listen: EngineContext['listen']): ReaderPacks {
  const [text, small, careful] = [models.pack('text'), models.pack('reader'), models.pack('careful')];
  const ready = (): Reader[] => compact([small.current(), careful.current()]);

  function loadedOrDownloading(): Promise<void> {
    return new Promise((resolve) => {
      const stop = listen(() => careful.status().download && end());
      const end = (): void => {
        stop();
        resolve();
      };
      careful.load().then(end, end);
    });
  }

  return {
    ready,
    areExpected() {
      // The small reader is started only once the encoder has been.
      const { phase } = small.status().phase === 'idle' ? text.status() : small.status();
      return phase !== 'failed' || (careful.status().isOn && careful.status().phase !== 'failed');
    },
    async gather() {
      await models.start();
      if (!careful.status().download) await loadedOrDownloading();
      return ready();
    },
  };
}
