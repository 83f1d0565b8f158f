import type { ReactNode } from 'react';
import { useSharedFilters } from '../filters/use-shared-filters.ts';
import { Failed, Loading } from '../kit/States.tsx';
import { Findings } from './Findings.tsx';
import styles from './Results.module.css';
import type { ChangeSearch, SearchState } from './search-state.ts';
import { useResults } from './use-results.ts';

export function Results({ search, onChange }: { search: SearchState; onChange: ChangeSearch }): ReactNode {
  const [filters, setFilters, areFiltersLoaded] = useSharedFilters();
  const { text: _text, ...choices } = search;
  const { query, answered, isBehind } = useResults({ ...search, filters }, areFiltersLoaded);

  if (query.error) return <Failed title="The search failed" error={query.error} onRetry={query.refetch} />;
  if (!answered) return <Loading>Searching…</Loading>;
  return (
    <section
      aria-label="Results"
      aria-busy={isBehind || answered.response.checking === 'pending'}
      className={styles.results}
    >
      <Findings {...choices} {...{ answered, onChange, filters }} onFiltersChange={setFilters} />
    </section>
  );
}
