import { weekdayOf } from '../../diary/when.ts';
import type { WeightedRange, WhenReading } from '../../language/reading.ts';

/** From 0 to 1, for a memory that covers the days `from` to `to`. `minute` is negative when it has no time. */
export type Closeness = (from: number, to: number, minute: number) => number;

const DAY_MINUTES = 1440;
const SHORTEST_FADE_DAYS = 3;
const SHORTEST_WORKED_OUT_FADE_DAYS = 0.7;
const LONGEST_FADE_DAYS = 20;
/** Packs a stretch of up to a year into one small integer, which a Map looks up fastest. */
const LONGEST_REMEMBERED_DAYS = 512;
/** Further away, a range counts for nothing. "In December" has one for each year. */
const REACH_DAYS = 12 * LONGEST_FADE_DAYS;
const FADE_MINUTES = 120;
/** People recall a weekday less surely than a month, and write in the evening about the morning. */
const WEEKDAY_SHARE = 0.4;
const TIME_OF_DAY_SHARE = 0.15;

function rangeCloseness(range: WeightedRange, from: number, to: number, leastFadeDays: number): number {
  const rangeDays = range.to - range.from + 1;
  const daysOutside = Math.max(0, range.from - to, from - range.to);
  const fadeDays = Math.min(LONGEST_FADE_DAYS, leastFadeDays + (rangeDays - 1) / 3);
  // "In 2019" is faint evidence that something happened on one given day of that year.
  const vagueness = Math.min(1, (rangeDays + 1) / (to - from + 1)) ** 0.5;
  return range.weight * vagueness * Math.exp(-daysOutside / fadeDays);
}

function weekdayCloseness(weekdays: number[], from: number, to: number): number {
  if (to > from) return 0.5;
  return weekdays.includes(weekdayOf(from)) ? 1 : 0;
}

function dayCloseness({ ranges, weekdays, isWorkedOut }: WhenReading, from: number, to: number): number {
  const leastFadeDays = isWorkedOut ? SHORTEST_WORKED_OUT_FADE_DAYS : SHORTEST_FADE_DAYS;
  let best = ranges.length === 0 ? 1 : 0;
  for (const range of ranges) {
    if (from <= range.to + REACH_DAYS && to >= range.from - REACH_DAYS)
      best = Math.max(best, rangeCloseness(range, from, to, leastFadeDays));
  }
  if (weekdays.length === 0) return best;
  return best * (1 - WEEKDAY_SHARE * (1 - weekdayCloseness(weekdays, from, to)));
}

function timeCloseness({ from, to }: { from: number; to: number }, minute: number): number {
  if (minute < 0) return 0.5;
  const outside = (at: number): number => Math.max(0, from - at, at - to);
  return Math.exp(-Math.min(outside(minute), outside(minute + DAY_MINUTES)) / FADE_MINUTES);
}

/** Make one for a query and call it for every memory: each distinct stretch of days is worked out once. */
export function closenessTo(when: WhenReading): Closeness {
  const known = new Map<number, number>();
  const ofDays = (from: number, to: number): number => {
    if (to - from >= LONGEST_REMEMBERED_DAYS) return dayCloseness(when, from, to);
    const key = from * LONGEST_REMEMBERED_DAYS + (to - from);
    let closeness = known.get(key);
    if (closeness === undefined) {
      closeness = dayCloseness(when, from, to);
      known.set(key, closeness);
    }
    return closeness;
  };
  return (from, to, minute) => {
    const closeness = ofDays(from, to);
    if (when.minutes === null || closeness < 0.01) return closeness;
    return closeness * (1 - TIME_OF_DAY_SHARE * (1 - timeCloseness(when.minutes, minute)));
  };
}
