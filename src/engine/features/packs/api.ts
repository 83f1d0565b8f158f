import {
  OFFERED_PACKS,
  type OfferedPack,
  PACK_NAMES,
  PACKS,
  type PackEntry,
  type PackName,
} from '../../../models/registry.ts';
import type { PackStatus } from '../../../models/status.ts';
import { defineApi } from '../../host/context.ts';

export type PackOffering = NonNullable<PackEntry['offer']> & { pack: OfferedPack };
export type PackStatuses = Record<PackName, PackStatus> & { offers: PackOffering[] };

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
  },
  retry: (pack: PackName): Promise<void> => context.models.pack(pack).retry(),
}));
