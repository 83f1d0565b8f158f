import type { IndexingStatus } from '../../engine/contract.ts';
import { engine, onEngineEvent } from './engine.ts';
import { queryClient, useEngineQuery } from './queries.ts';

const KEY = ['indexing-status'];

onEngineEvent((event) => {
  if (event.type !== 'indexing') return;
  // Events and replies travel on different ports, so a reply on its way may be older than this.
  void queryClient.cancelQueries({ queryKey: KEY }, { revert: false });
  queryClient.setQueryData(KEY, event.status);
});

/** Undefined until the engine has answered. Pause it with the setting `isIndexingPaused`. */
export function useIndexingStatus(): IndexingStatus | undefined {
  return useEngineQuery({ key: KEY, topics: ['lock'], load: () => engine.search.indexingStatus() }).data;
}
