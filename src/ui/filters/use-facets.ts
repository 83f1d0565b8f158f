import type { UseQueryResult } from '@tanstack/react-query';
import type { Facets, Topic } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';

/** What makes anything read from the catalogue stale. */
export const CATALOGUE_TOPICS: Topic[] = ['memories', 'knowledge'];

export function useFacets(): UseQueryResult<Facets> {
  return useEngineQuery({ key: ['facets'], topics: CATALOGUE_TOPICS, load: () => engine.browse.facets() });
}
