import type { UseQueryResult } from '@tanstack/react-query';
import type { CatalogueEntry } from '../../diary/catalogue.ts';
import type { Memory } from '../../diary/memory.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';

/** Null if the diary has no such entry outside the trash. */
export function useMemory(id: string): UseQueryResult<Memory | null> {
  return useEngineCall('memories', 'get', [id], { topics: ['memories'] });
}

export function useNames(id: string): Pick<CatalogueEntry, 'people' | 'places'> | undefined {
  return useEngineCall('memories', 'names', [id], { topics: CATALOGUE_TOPICS }).data;
}
