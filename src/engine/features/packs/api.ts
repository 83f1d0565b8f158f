import type { PackRunner } from '../../../models/pack-runner.ts';
import {
  OFFERED_PACKS,
  type OfferedPack,
  PACK_NAMES,
  PACKS,
  type PackEntry,
  type PackName,
} from '../../../models/registry.ts';
import type { Listener } from '../../../models/speech/hearing.ts';
import type { BackendChoice, PackStatus } from '../../../models/status.ts';
import { defineApi } from '../../host/context.ts';

export type PackOffering = NonNullable<PackEntry['offer']> & { pack: OfferedPack };
export type PackStatuses = Record<PackName, PackStatus> & { offers: PackOffering[] };

/** Once Speech has been fetched and checked, it takes the search model's back end, and waits unloaded for a recording. */
async function settle(runner: PackRunner<Listener>, choice: BackendChoice): Promise<void> {
  await runner.load();
  if (runner.status().choice !== choice) await runner.choose(choice);
  if (runner.current()) await runner.unload();
}

/** All of it works while the diary is locked. Changes are announced under the topic `packs`. */
export const createPacksApi = defineApi((context) => ({
  async statuses(): Promise<PackStatuses> {
    const statuses = Object.fromEntries(PACK_NAMES.map((name) => [name, context.models.pack(name).status()]));
    const offers = OFFERED_PACKS.map((pack) => ({ pack, ...PACKS[pack].offer }));
    return { ...(statuses as Record<PackName, PackStatus>), offers };
  },
  /** Does not wait for the download. */
  async setOn(pack: OfferedPack, isOn: boolean): Promise<void> {
    await context.models.switches.set(pack, isOn);
    context.announce('packs');
    // A failure shows in its status.
    if (isOn && pack === 'speech')
      settle(context.models.pack(pack), context.encoder.status().choice).catch(() => {});
  },
  retry: (pack: PackName): Promise<void> => context.models.pack(pack).retry(),
}));
