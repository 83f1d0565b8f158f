import { useCallback } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import { useViewState } from '../bridge/view-state.ts';

export const PAGE_SIZE = 10;

export type Period = Required<Pick<Filters, 'from' | 'to'>>;

export interface SearchState {
  text: string;
  /** Ids of the chips that were removed. */
  dismissed: string[];
  sort: 'best' | 'newest' | 'oldest';
  /** Picked on the histogram. */
  period: Period | null;
  limit: number;
}

export type ChangeSearch = (fields: Partial<SearchState>) => void;

const NO_SEARCH: SearchState = { text: '', dismissed: [], sort: 'best', period: null, limit: PAGE_SIZE };

/** Choices made about a query hold while its end is being typed, and do not haunt a different one. */
export function withText(search: SearchState, text: string): SearchState {
  const isSameQuery = text.trim() !== '' && (text.startsWith(search.text) || search.text.startsWith(text));
  return isSameQuery ? { ...search, text, limit: PAGE_SIZE } : { ...NO_SEARCH, text };
}

interface SearchStateHandle {
  search: SearchState;
  setText: (text: string) => void;
  change: ChangeSearch;
  isLoaded: boolean;
}

export function useSearchState(): SearchStateHandle {
  const [search, set, isLoaded] = useViewState('search', NO_SEARCH);
  const change = useCallback<ChangeSearch>(
    (fields) => set((current) => ({ ...current, limit: PAGE_SIZE, ...fields })),
    [set],
  );
  return { search, isLoaded, change, setText: (text) => set(withText(search, text)) };
}
