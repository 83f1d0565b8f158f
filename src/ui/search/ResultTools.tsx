import { ChevronDown, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Filters, isWithin } from '../../diary/catalogue.ts';
import { ShowInCalendar } from '../calendar/ShowInCalendar.tsx';
import { ExportButton } from '../export/ExportButton.tsx';
import { FilterBar } from '../filters/FilterBar.tsx';
import { hasFilters } from '../filters/use-shared-filters.ts';
import { Button } from '../kit/Button.tsx';
import { classes } from '../kit/classes.ts';
import { Segmented } from '../kit/Fields.tsx';
import { formatCount } from '../kit/format.ts';
import { Row, Stack } from '../kit/Layout.tsx';
import { Histogram } from './Histogram.tsx';
import styles from './ResultTools.module.css';
import type { ChangeSearch, SearchState } from './search-state.ts';
import type { Answered } from './use-results.ts';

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
  // Until the button is pressed, the bar shows while a filter is on.
  const [isFilterBarAsked, setFilterBarAsked] = useState<boolean | null>(null);
  const isFilterBarShown = isFilterBarAsked ?? hasFilters(filters);
  // A narrow screen has room above the results for one line, and the rest unfolds.
  const [isUnfolded, setUnfolded] = useState(false);
  const isRefined = hasFilters(filters) || period !== null || sort !== 'best';
  const matches = response.matches.filter(({ when }) => isWithin(when, period?.from, period?.to));
  const count = matches.length;
  const none =
    response.isMultilingual && response.checking === 'unavailable' ? 'Nearest in meaning' : 'No good match';
  const tally = count === 0 ? none : formatCount(count, 'good match', 'good matches');

  return (
    <Stack className={classes(!isUnfolded && styles.folded)}>
      <Row className={styles.line}>
        <p role="status" className={styles.count}>
          {response.checking === 'pending' ? 'Checking…' : tally}
        </p>
        <Button
          variant="quiet"
          size="small"
          className={styles.fold}
          aria-expanded={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          Sort and filter{isRefined && !isUnfolded && ' (on)'}
          <ChevronDown aria-hidden />
        </Button>
        <Segmented
          className={styles.sort}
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
            onClick={() => setFilterBarAsked(!isFilterBarShown)}
          >
            Filters{hasFilters(filters) && !isFilterBarShown && ' (on)'}
          </Button>
          {count > 0 && <ShowInCalendar question={question} />}
          {count > 0 && <ExportButton ids={matches.map(({ id }) => id)} />}
        </Row>
      </Row>
      {isFilterBarShown && <FilterBar filters={filters} onChange={onFiltersChange} />}
      <Histogram
        matches={response.matches}
        period={period}
        onChange={(picked) => onChange({ period: picked })}
      />
    </Stack>
  );
}
