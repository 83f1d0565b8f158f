import type { UseQueryResult } from '@tanstack/react-query';
import type { TrashedMemory } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { formatCount } from '../kit/format.ts';
import { showError, showToast } from '../kit/toast.tsx';

/** The latest deletion first. */
export function useTrash(): UseQueryResult<TrashedMemory[]> {
  return useEngineCall('memories', 'listTrash', [], { topics: ['memories'] });
}

export async function trashEntries(ids: string[]): Promise<void> {
  await engine.memories.trash(ids);
  showToast(`Moved ${formatCount(ids.length)} to the trash.`, { undo: () => engine.memories.restore(ids) });
}

export function restoreEntries(ids: string[]): void {
  engine.memories.restore(ids).then(() => showToast(`Restored ${formatCount(ids.length)}.`), showError);
}
