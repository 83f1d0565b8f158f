import { CalendarDate, getDayOfWeek } from '@internationalized/date';
import { memo, type ReactNode, useMemo } from 'react';
import { useLocale } from 'react-aria-components';
import type { WallClock } from '../../diary/when.ts';
import type { DateCounts } from '../../engine/contract.ts';
import { formatCount, formatParts, formatWhen } from '../kit/format.ts';
import styles from './HeatMap.module.css';
import { busyCount, countByMonth, daysOfMonth, LEVELS, levelOf } from './month-shape.ts';
import { moveAmongButtons } from './roving-focus.ts';

const MONTHS = Array.from({ length: 12 }, (_, index) => String(index + 1).padStart(2, '0'));
const A_SUNDAY = new CalendarDate(2023, 1, 1);
const DAY_SQUARE = 'h.8v.8h-.8z';

interface HeatMapProps {
  counts: DateCounts;
  /** Null unless a search is lighting up its matches. */
  matches: DateCounts | null;
  /** The month on show. */
  month: WallClock;
  onChoose: (month: WallClock) => void;
}

/** Every year that has entries, newest first, as twelve little months. */
export function HeatMap({ counts, matches, month, onChoose }: HeatMapProps): ReactNode {
  const firstWeekday = (7 - getDayOfWeek(A_SUNDAY, useLocale().locale)) % 7;
  const totals = useMemo(() => countByMonth(counts), [counts]);
  const matchTotals = useMemo(() => countByMonth(matches ?? {}), [matches]);
  const busy = useMemo(() => busyCount(counts), [counts]);
  const years = [...new Set([...totals.keys()].map((key) => key.slice(0, 4)))].sort().reverse();
  const tabStop = years.includes(month.slice(0, 4)) ? month : `${years[0]}-01`;

  function describe(key: WallClock): string {
    const total = matches
      ? formatCount(matchTotals.get(key) ?? 0, 'match', 'matches')
      : formatCount(totals.get(key) ?? 0);
    return `${formatWhen(key)}: ${total}`;
  }

  return (
    <div
      className={styles.map}
      data-searching={matches !== null || undefined}
      onKeyDown={(event) => moveAmongButtons(event, MONTHS.length)}
    >
      <div aria-hidden className={styles.year}>
        <span className={styles.label} />
        {MONTHS.map((number) => (
          <span key={number} className={styles.monthName}>
            <span>{formatParts(`2000-${number}`, { month: 'short' })}</span>
            <span>{formatParts(`2000-${number}`, { month: 'narrow' })}</span>
          </span>
        ))}
      </div>
      {years.map((year) => (
        <div key={year} role="group" aria-label={formatWhen(year)} className={styles.year}>
          <span aria-hidden className={styles.label}>
            {year}
          </span>
          {MONTHS.map((number) => `${year}-${number}`).map((key) => (
            <button
              key={key}
              type="button"
              className={styles.month}
              title={describe(key)}
              aria-label={describe(key)}
              aria-current={key === month || undefined}
              tabIndex={key === tabStop ? 0 : -1}
              onClick={() => onChoose(key)}
            >
              <LittleMonth month={key} {...{ counts, matches, busy, firstWeekday }} />
            </button>
          ))}
        </div>
      ))}
      <Legend isSearching={matches !== null} />
    </div>
  );
}

interface LittleMonthProps extends Omit<HeatMapProps, 'onChoose'> {
  busy: number;
  firstWeekday: number;
}

/** One path for each shade, since a lifetime has tens of thousands of days. */
const LittleMonth = memo(({ month, counts, matches, busy, firstWeekday }: LittleMonthProps): ReactNode => {
  const paths = new Map<string, string>();
  for (const { day, column, row } of daysOfMonth(month, firstWeekday)) {
    const shade = matches?.[day] ? 'match' : String(levelOf(counts[day] ?? 0, busy));
    paths.set(shade, `${paths.get(shade) ?? ''}M${column + 0.1} ${row + 0.1}${DAY_SQUARE}`);
  }
  return (
    <svg viewBox="0 0 7 6" aria-hidden>
      {[...paths].map(([shade, outline]) => (
        <path key={shade} d={outline} data-shade={shade} />
      ))}
    </svg>
  );
});

function Legend({ isSearching }: { isSearching: boolean }): ReactNode {
  const shades = isSearching ? ['match'] : Array.from({ length: LEVELS + 1 }, (_, level) => level);
  return (
    <p aria-hidden className={styles.legend}>
      {!isSearching && 'Fewer'}
      {shades.map((shade) => (
        <svg key={shade} viewBox="0 0 .8 .8">
          <path d={`M0 0${DAY_SQUARE}`} data-shade={shade} />
        </svg>
      ))}
      {isSearching ? 'A day with a match' : 'More entries'}
    </p>
  );
}
