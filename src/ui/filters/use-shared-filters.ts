import { useEffect } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import { queryClient } from '../bridge/queries.ts';
import { useViewState } from '../bridge/view-state.ts';

export const NO_FILTERS: Filters = {};

// The filters last on show wait in the query cache, because locking the diary empties it.
const CARRIED_KEY = ['carried-filters'];
queryClient.setQueryDefaults(CARRIED_KEY, { gcTime: Number.POSITIVE_INFINITY });

export function hasFilters(filters: Filters): boolean {
  return Object.values(filters).some((value) => value !== undefined);
}

/**
 * The filters of search, the timeline and the calendar. A newly opened screen starts with those last on show,
 * and Back or a reload brings back its own. Preset them with `createView({ filters })`.
 */
export function useSharedFilters(): [filters: Filters, set: (filters: Filters) => void, isLoaded: boolean] {
  const [own, set, isLoaded] = useViewState<Filters | null>('filters', null);
  const filters = own ?? queryClient.getQueryData<Filters>(CARRIED_KEY) ?? NO_FILTERS;
  useEffect(() => {
    if (!isLoaded) return;
    if (own === null) set(filters);
    queryClient.setQueryData(CARRIED_KEY, filters);
  }, [filters, isLoaded, own, set]);
  return [filters, set, isLoaded];
}
