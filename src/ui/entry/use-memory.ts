import type { UseQueryResult } from '@tanstack/react-query';
import type { CatalogueEntry } from '../../diary/catalogue.ts';
import type { Memory } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';

/** Null if the diary has no such entry outside the trash. */
export function useMemory(id: string): UseQueryResult<Memory | null> {
  return useEngineQuery({ key: ['memory', id], topics: ['memories'], load: () => engine.memories.get(id) });
}

export function useNames(id: string): Pick<CatalogueEntry, 'people' | 'places'> | undefined {
  return useEngineQuery({
    key: ['memory-names', id],
    topics: CATALOGUE_TOPICS,
    load: () => engine.memories.names(id),
  }).data;
}
