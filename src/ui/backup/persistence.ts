import type { UseQueryResult } from '@tanstack/react-query';
import { queryClient, useEngineQuery } from '../bridge/queries.ts';

const KEY = ['storage-status'];

export interface StorageStatus {
  isPersistent: boolean;
  usedBytes: number | null;
  quotaBytes: number | null;
}

async function readStatus(): Promise<StorageStatus> {
  const [isPersistent, estimate] = await Promise.all([
    navigator.storage.persisted(),
    navigator.storage.estimate(),
  ]);
  return { isPersistent, usedBytes: estimate.usage ?? null, quotaBytes: estimate.quota ?? null };
}

export function useStorageStatus(): UseQueryResult<StorageStatus> {
  return useEngineQuery({ key: KEY, topics: ['memories', 'lock', 'backup'], load: readStatus });
}

/** Asks the browser never to clear the diary to make room. Firefox asks the user; the others decide silently. */
export async function askForPersistence(): Promise<boolean> {
  const isGranted = await navigator.storage.persist().catch(() => false);
  await queryClient.invalidateQueries({ queryKey: KEY });
  return isGranted;
}
