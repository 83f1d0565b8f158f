import type { PackStatus } from '../../engine/contract.ts';
import { useSlot } from '../kit/slot.ts';
import { usePackStatuses } from '../packs/use-pack-statuses.ts';
import { appCopy } from './service-worker.ts';

export type Readiness = 'ready' | 'preparing' | 'without-model' | 'without-reader' | 'unsupported' | 'failed';

/** How much would work with the server stopped. `ready` means all of it, search by meaning and answers included. */
export function useReadiness(): Readiness {
  const { state } = useSlot(appCopy);
  const packs = usePackStatuses().data;
  if (state !== 'stored') return state === 'storing' ? 'preparing' : state;
  if (!packs) return 'preparing';
  return lackOf(packs.text, 'without-model') ?? lackOf(packs.reader, 'without-reader') ?? 'ready';
}

function lackOf({ phase, isStored }: PackStatus, lack: Readiness): Readiness | null {
  if (phase === 'ready') return isStored ? null : lack;
  return phase === 'failed' ? lack : 'preparing';
}
