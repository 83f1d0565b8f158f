import { type CalendarDate, GregorianCalendar, parseDate } from '@internationalized/date';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, type Ref, useState } from 'react';
import {
  Calendar,
  CalendarCell,
  CalendarGrid,
  CalendarGridBody,
  CalendarGridHeader,
  CalendarHeaderCell,
  useLocale,
} from 'react-aria-components';
import type { Filters } from '../../diary/catalogue.ts';
import { photosOf } from '../../diary/glance.ts';
import type { Memory } from '../../diary/memory.ts';
import type { WallClock } from '../../diary/when.ts';
import type { DateCounts } from '../../engine/contract.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { Button, IconButton } from '../kit/Button.tsx';
import { formatCount, formatWhen } from '../kit/format.ts';
import { Thumbnail } from '../kit/Thumbnail.tsx';
import { useShortcuts } from '../kit/use-shortcuts.ts';
import styles from './MonthGrid.module.css';

const MOST_DOTS = 3;

// Entries are filed by Gregorian months, whatever calendar the locale prefers.
const createCalendar = (): GregorianCalendar => new GregorianCalendar();

interface MonthGridProps {
  month: WallClock;
  /** The chosen day, if any. */
  day: WallClock | null;
  today: WallClock;
  filters: Filters;
  counts: DateCounts;
  matches: DateCounts | null;
  headingRef: Ref<HTMLHeadingElement>;
  /** Takes a month, or a day in one. */
  onShow: (when: WallClock) => void;
}

export function MonthGrid(props: MonthGridProps): ReactNode {
  const { month, day, today, filters, counts, matches, headingRef, onShow } = props;
  const { direction } = useLocale();
  const [cursor, setCursor] = useState<WallClock | null>(null);
  const focused = parseDate(cursor?.startsWith(month) ? cursor : (day ?? `${month}-01`));
  const covers = useEngineCall('browse', 'covers', [month, filters], { topics: CATALOGUE_TOPICS });

  function moveCursor(date: CalendarDate): void {
    const text = date.toString();
    setCursor(text);
    if (!text.startsWith(month)) onShow(text.slice(0, 7));
  }

  const step = (months: number): void => moveCursor(focused.add({ months }));
  useShortcuts({ '[': () => step(-1), ']': () => step(1), t: () => onShow(today) });

  return (
    <div className={styles.month}>
      <div className={styles.head}>
        <h2 ref={headingRef} tabIndex={-1}>
          {formatWhen(month)}
        </h2>
        <Button variant="quiet" size="small" onClick={() => onShow(today)}>
          Today
        </Button>
        <IconButton icon={ChevronLeft} label="Previous month" onClick={() => step(-1)} />
        <IconButton icon={ChevronRight} label="Next month" onClick={() => step(1)} />
      </div>
      <Calendar
        aria-label="Days"
        dir={direction}
        createCalendar={createCalendar}
        value={day === null ? null : parseDate(day)}
        onChange={(date) => onShow(date.toString())}
        focusedValue={focused}
        onFocusChange={moveCursor}
      >
        <CalendarGrid weekdayStyle="short" className={styles.grid}>
          <CalendarGridHeader>{(name) => <CalendarHeaderCell>{name}</CalendarHeaderCell>}</CalendarGridHeader>
          <CalendarGridBody>
            {(date) => (
              <DayCell
                date={date}
                count={counts[date.toString()] ?? 0}
                matchCount={matches && (matches[date.toString()] ?? 0)}
                cover={covers.data?.[date.toString()]}
              />
            )}
          </CalendarGridBody>
        </CalendarGrid>
      </Calendar>
    </div>
  );
}

interface DayCellProps {
  date: CalendarDate;
  count: number;
  /** Null unless there is a search. */
  matchCount: number | null;
  cover: Memory | undefined;
}

function DayCell({ date, count, matchCount, cover }: DayCellProps): ReactNode {
  const photo = cover && photosOf(cover)[0];
  const tallies = [
    count > 0 && formatCount(count),
    matchCount && formatCount(matchCount, 'match', 'matches'),
  ];
  const label = [formatWhen(date.toString(), 'full'), ...tallies].filter(Boolean).join(', ');
  const busyShade = matchCount === null ? 'entries' : 'faded';
  const shade = matchCount ? 'match' : count > 0 && busyShade;
  return (
    <CalendarCell
      date={date}
      className={styles.day}
      render={(props) => <div {...props} aria-label={label} data-shade={shade || undefined} />}
    >
      {({ formattedDate }) => (
        <>
          {photo && <Thumbnail photo={photo} className={styles.photo} />}
          <span className={styles.number}>{formattedDate}</span>
          <span className={styles.dots}>
            {Array.from({ length: Math.min(MOST_DOTS, matchCount ?? count) }, (_, index) => (
              <i key={index} />
            ))}
          </span>
        </>
      )}
    </CalendarCell>
  );
}
