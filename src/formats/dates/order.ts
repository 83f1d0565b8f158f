import { dayOf, dayRangeOf, isWallClock, type WallClock, weekdayOf } from '../../diary/when.ts';
import type { DayOrder, OrderQuestion } from '../types.ts';
import type { WrittenDate } from './date-text.ts';
import { instantOf, wallClockAt } from './instants.ts';
import { twoDigits } from './time-text.ts';

const EXAMPLES_SHOWN = 3;

/** Null unless the date is a real one. In a file of mixed orders, a date that fits only one takes that one. */
export function wallClockOf(date: WrittenDate, order: DayOrder = 'day-first'): WallClock | null {
  const when = readAs(date, order) ?? readAs(date, order === 'day-first' ? 'month-first' : 'day-first');
  return when !== null && date.isUtc ? wallClockAt(instantOf(when)) : when;
}

function readAs(date: WrittenDate, order: DayOrder): WallClock | null {
  if (!date.year) return null;
  const isSwapped = date.isOrderOpen && order === 'month-first';
  const parts = (isSwapped ? [date.day, date.month] : [date.month, date.day]).filter((part) => part !== null);
  const day = [String(date.year).padStart(4, '0'), ...parts.map(twoDigits)].join('-');
  const when = date.time !== null && parts.length === 2 ? `${day}T${date.time}` : day;
  return isWallClock(when) ? when : null;
}

interface Readings {
  date: WrittenDate;
  dayFirst: WallClock | null;
  monthFirst: WallClock | null;
}

/**
 * The order that a file's dates prove, or the question to ask if they prove none. The evidence is, in turn:
 * a number above 12, a weekday, and for a file known to run forward in time, the reading that does.
 */
export function findOrder(
  dates: WrittenDate[],
  isChronological: boolean,
): DayOrder | OrderQuestion['examples'] {
  const open = dates
    .filter((date) => date.isOrderOpen)
    .map((date) => ({ date, dayFirst: readAs(date, 'day-first'), monthFirst: readAs(date, 'month-first') }));
  const doubtful = open.filter((one) => one.dayFirst && one.monthFirst && one.dayFirst !== one.monthFirst);
  if (doubtful.length === 0) return 'day-first';

  const tests: ((pick: (one: Readings) => WallClock | null) => boolean)[] = [
    (pick) => open.every((one) => pick(one) !== null || (one.dayFirst ?? one.monthFirst) === null),
    (pick) => doubtful.every((one) => fitsWeekday(one.date, pick(one)) || !fitsEitherWeekday(one)),
    (pick) => isChronological && runsForward(open.map(pick)),
  ];
  for (const holds of tests) {
    const isDayFirst = holds((one) => one.dayFirst);
    if (isDayFirst !== holds((one) => one.monthFirst)) return isDayFirst ? 'day-first' : 'month-first';
  }
  return examplesOf(doubtful);
}

function fitsWeekday(date: WrittenDate, when: WallClock | null): boolean {
  return when !== null && date.weekdays.includes(weekdayOf(dayRangeOf(when).from));
}

function fitsEitherWeekday({ date, dayFirst, monthFirst }: Readings): boolean {
  return fitsWeekday(date, dayFirst) || fitsWeekday(date, monthFirst);
}

/** A phone that travels west can step back by one day. */
function runsForward(moments: (WallClock | null)[]): boolean {
  const days = moments.filter((when) => when !== null).map((when) => dayRangeOf(when).from);
  return days.every((day, index) => day >= (days[index - 1] ?? day) - 1);
}

function examplesOf(doubtful: Readings[]): OrderQuestion['examples'] {
  const byDay = new Map(doubtful.map((one) => [dayOf(one.dayFirst), one]));
  return [...byDay.values()].slice(0, EXAMPLES_SHOWN).map(({ date, dayFirst, monthFirst }) => ({
    written: date.written,
    dayFirst: dayOf(dayFirst) ?? '',
    monthFirst: dayOf(monthFirst) ?? '',
  }));
}
