import { lazyRouteComponent } from '@tanstack/react-router';
import { type ReactNode, Suspense, useEffect } from 'react';
import type { SearchResponse } from '../../engine/contract.ts';
import { useSharedFilters } from '../filters/use-shared-filters.ts';
import { Failed, Loading } from '../kit/States.tsx';
import styles from './Results.module.css';
import type { ChangeSearch, SearchState } from './search-state.ts';
import { useResults } from './use-results.ts';

// Unlike React's `lazy`, this one does not suspend once it has been preloaded.
const Findings = lazyRouteComponent(() => import('./Findings.tsx'), 'Findings');

/** Fetches the code that draws results ahead of the first answer. The first screen does not wait for it. */
export function usePreloadedResults(isWanted: boolean): void {
  useEffect(() => {
    if (isWanted) void Findings.preload?.();
  }, [isWanted]);
}

/** For the benchmark, which times the first paint and the full one. */
function rankedBy({ gate, isRough }: SearchResponse): 'words' | 'roughly' | 'fully' {
  if (gate === null) return 'words';
  return isRough ? 'roughly' : 'fully';
}

export function Results({ search, onChange }: { search: SearchState; onChange: ChangeSearch }): ReactNode {
  const [filters, setFilters, areFiltersLoaded] = useSharedFilters();
  const { text: _text, ...choices } = search;
  const { query, answered, isBehind } = useResults({ ...search, filters }, areFiltersLoaded);

  if (query.error) return <Failed title="The search failed" error={query.error} onRetry={query.refetch} />;
  const searching = <Loading>Searching…</Loading>;
  // The answer is a deferred value, so a boundary that is already there keeps its content while the code loads.
  return (
    <Suspense fallback={searching}>
      {answered ? (
        <section
          aria-label="Results"
          aria-busy={isBehind || answered.response.checking === 'pending'}
          className={styles.results}
          data-for={answered.question.text}
          data-ranked={rankedBy(answered.response)}
        >
          <Findings {...choices} {...{ answered, onChange, filters }} onFiltersChange={setFilters} />
        </section>
      ) : (
        searching
      )}
    </Suspense>
  );
}
