import { SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import { ShowInCalendar } from '../calendar/ShowInCalendar.tsx';
import { ExportButton } from '../export/ExportButton.tsx';
import { FilterBar } from '../filters/FilterBar.tsx';
import { hasFilters } from '../filters/use-shared-filters.ts';
import { Button } from '../kit/Button.tsx';
import { Segmented } from '../kit/Fields.tsx';
import { formatCount } from '../kit/format.ts';
import { Row, Stack } from '../kit/Layout.tsx';
import { Histogram } from './Histogram.tsx';
import styles from './ResultTools.module.css';
import type { ChangeSearch, SearchState } from './search-state.ts';
import { type Answered, useFind } from './use-results.ts';

const SORTS = [
  { value: 'best', label: 'Best' },
  { value: 'newest', label: 'Newest' },
  { value: 'oldest', label: 'Oldest' },
] as const;

interface ResultToolsProps extends Pick<SearchState, 'sort' | 'period'> {
  answered: Answered;
  onChange: ChangeSearch;
  filters: Filters;
  onFiltersChange: (filters: Filters) => void;
}

/** The ways to narrow, sort and carry off the matches of a search. */
export function ResultTools({
  answered,
  sort,
  period,
  onChange,
  filters,
  onFiltersChange,
}: ResultToolsProps): ReactNode {
  const { question, response } = answered;
  const [isFilterBarAsked, setFilterBarAsked] = useState(false);
  const isFilterBarShown = isFilterBarAsked || hasFilters(filters);
  // The histogram goes on showing the matches outside the period picked on it.
  const whole = useFind({ ...question, filters }, period !== null).data?.response ?? response;
  const count = response.matches.length;

  return (
    <Stack>
      <Row>
        <p role="status" className={styles.count}>
          {count === 0 ? 'No good match' : formatCount(count, 'good match', 'good matches')}
        </p>
        <Segmented
          label="Sort"
          isLabelHidden
          options={SORTS}
          value={sort}
          onChange={(chosen) => onChange({ sort: chosen })}
        />
        <Row className={styles.buttons}>
          <Button
            variant="quiet"
            size="small"
            icon={SlidersHorizontal}
            aria-expanded={isFilterBarShown}
            onClick={() => setFilterBarAsked(!isFilterBarAsked)}
          >
            Filters
          </Button>
          {count > 0 && <ShowInCalendar question={question} />}
          {count > 0 && <ExportButton ids={response.matches.map(({ id }) => id)} />}
        </Row>
      </Row>
      {isFilterBarShown && <FilterBar filters={filters} onChange={onFiltersChange} />}
      <Histogram
        matches={period ? whole.matches : response.matches}
        period={period}
        onChange={(picked) => onChange({ period: picked })}
      />
    </Stack>
  );
}
