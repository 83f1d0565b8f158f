import type { UseQueryResult } from '@tanstack/react-query';
import type { Facets, Topic } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';

/** What makes anything read from the catalogue stale. */
export const CATALOGUE_TOPICS: Topic[] = ['memories', 'knowledge'];

export function useFacets(): UseQueryResult<Facets> {
  return useEngineCall('browse', 'facets', [], { topics: CATALOGUE_TOPICS });
}
