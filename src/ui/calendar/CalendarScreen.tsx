import { Link } from '@tanstack/react-router';
import { CalendarDays } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { queryProblem } from '../../diary/query-limit.ts';
import { dayOf, type WallClock } from '../../diary/when.ts';
import type { CalendarMatches, DateCounts } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { useViewState } from '../bridge/view-state.ts';
import { FilterBar } from '../filters/FilterBar.tsx';
import { CATALOGUE_TOPICS, useFacets } from '../filters/use-facets.ts';
import { useSharedFilters } from '../filters/use-shared-filters.ts';
import { TextField } from '../kit/Fields.tsx';
import { formatCount } from '../kit/format.ts';
import { Hint, Screen, Section, Stack } from '../kit/Layout.tsx';
import { Failed, Loaded } from '../kit/States.tsx';
import { useToday } from '../on-this-day/use-today.ts';
import { EmptyDiary } from '../timeline/EmptyDiary.tsx';
import { Agenda } from './Agenda.tsx';
import styles from './CalendarScreen.module.css';
import { HeatMap } from './HeatMap.tsx';
import { MonthGrid } from './MonthGrid.tsx';
import { nearestMonth } from './month-shape.ts';
import { type CalendarSearch, useCalendarSearch } from './use-calendar-search.ts';

const NO_SEARCH: CalendarSearch = { text: '' };

function describeMatches({ ids, counts }: CalendarMatches): string {
  if (ids.length === 0) return 'Nothing matches well. Try other words, or fewer filters.';
  const dayCount = Object.keys(counts).filter(dayOf).length;
  return `${formatCount(ids.length, 'match', 'matches')} on ${formatCount(dayCount, 'day')}.`;
}

export function CalendarScreen(): ReactNode {
  const today = useToday();
  const monthHeading = useRef<HTMLHeadingElement>(null);
  const [filters, setFilters, areFiltersLoaded] = useSharedFilters();
  const [search, setSearch] = useViewState('calendar-search', NO_SEARCH);
  // Until the user chooses a month or a day, the calendar follows the newest match or entry.
  const [chosen, choose, isChoiceLoaded] = useViewState<WallClock | null>('calendar-shown', null);
  const found = useCalendarSearch(search, filters);
  const matches = found.data ?? null;
  const matchCounts = matches?.counts ?? null;
  const isEmpty = useFacets().data?.journals.length === 0;
  const dateCounts = useEngineCall('browse', 'dateCounts', [filters], {
    topics: CATALOGUE_TOPICS,
    enabled: areFiltersLoaded && isChoiceLoaded,
    keepPrevious: true,
  });

  function changeSearch(text: string): void {
    setSearch({ text });
    if (text.trim()) choose(null);
  }

  function jumpToMonth(month: WallClock): void {
    choose(month);
    monthHeading.current?.focus({ preventScroll: true });
    scrollTo({ top: 0, behavior: matchMedia('(prefers-reduced-motion)').matches ? 'instant' : 'smooth' });
  }

  if (isEmpty) {
    return (
      <Screen title="Calendar">
        <EmptyDiary icon={CalendarDays} title="No days to show yet">
          Each day that you write about is marked here, month by month and across the years.
        </EmptyDiary>
      </Screen>
    );
  }
  return (
    <Screen title="Calendar" width="wide">
      <Stack>
        <div className={styles.search}>
          <TextField
            type="search"
            label="Light up a search"
            isLabelHidden
            placeholder="Light up the days that match…"
            value={search.text}
            error={queryProblem(search.text)}
            onChange={changeSearch}
          />
          <Hint role="status">{matches && describeMatches(matches)}</Hint>
        </div>
        <FilterBar filters={filters} onChange={setFilters} />
        {found.error && <Failed title="The search failed" error={found.error} onRetry={found.refetch} />}
      </Stack>
      <Loaded query={dateCounts}>
        {(counts) => {
          const shown = chosen ?? nearestMonth(matchCounts ?? {}, today) ?? nearestMonth(counts, today);
          const month = (shown ?? today).slice(0, 7);
          const day = dayOf(chosen);
          return (
            <div className={styles.calendar}>
              <MonthGrid
                {...{ month, day, today, filters, counts }}
                matches={matchCounts}
                headingRef={monthHeading}
                onShow={choose}
              />
              <Agenda shown={day ?? month} filters={filters} matches={matches} onShow={choose} />
              <Section title="All the years">
                <HeatMap counts={counts} matches={matchCounts} month={month} onChoose={jumpToMonth} />
                <Unplaced counts={counts} />
              </Section>
            </div>
          );
        }}
      </Loaded>
    </Screen>
  );
}

function Unplaced({ counts }: { counts: DateCounts }): ReactNode {
  const count = Object.entries(counts).reduce((sum, [date, n]) => (date.length < 7 ? sum + n : sum), 0);
  if (count === 0) return null;
  return (
    <Hint>
      The <Link to="/timeline">timeline</Link> also has {formatCount(count)} with no month.
    </Hint>
  );
}
