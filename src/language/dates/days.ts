import type { Hemisphere } from '../../diary/settings.ts';
import { type DayRange, dayNumber, weekdayOf } from '../../diary/when.ts';
import type { WeightedRange, WhenReading } from '../reading.ts';

/** What a date phrase means. */
export interface Days extends Pick<WhenReading, 'ranges' | 'weekdays' | 'minutes'> {
  /** True for "May", which has a range in every year. Otherwise the first range is the likeliest reading. */
  recurs: boolean;
  /** True when each range is another guess at when an event was. */
  isGuessed?: boolean;
}

/** What a date phrase is read against. */
export interface Frame {
  today: number;
  hemisphere: Hemisphere;
  /** The years over which a month, season or holiday recurs, in order. */
  years: number[];
  /** Closes the open end of "before 2020". */
  span: DayRange;
  /** Periods and events that stand in the phrase as one word. */
  named: ReadonlyMap<string, Days>;
}

export type ReadPhrase = (phrase: string) => Days | null;

/** A pattern for a whole phrase, and what its groups mean. `read` reads a phrase within the phrase. */
export type Rule = [RegExp, (groups: string[], frame: Frame, read: ReadPhrase) => Days | null];

export function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`);
}

export function range(from: number, to: number, weight = 1): WeightedRange {
  return { from, to, weight };
}

export function once(...ranges: WeightedRange[]): Days {
  return { ranges, recurs: false, weekdays: [], minutes: null };
}

export function lengthOf({ from, to }: DayRange): number {
  return to - from + 1;
}

export function scaled(ranges: WeightedRange[], factor: number): WeightedRange[] {
  return ranges.map((each) => ({ ...each, weight: each.weight * factor }));
}

/** The likeliest reading, or each year's, or each guess. */
export function mainRanges({ ranges, recurs, isGuessed }: Days): WeightedRange[] {
  if (isGuessed) return ranges;
  const best = Math.max(...ranges.map(({ weight }) => weight));
  return recurs ? ranges.filter(({ weight }) => weight === best) : ranges.slice(0, 1);
}

export function yearAndMonthOf(day: number): [year: number, month: number] {
  const date = new Date(day * 86_400_000);
  return [date.getUTCFullYear(), date.getUTCMonth() + 1];
}

export function yearRange(year: number, weight = 1): WeightedRange {
  return range(dayNumber(year, 1, 1), dayNumber(year, 12, 31), weight);
}

/** Months out of range roll over into the years beside. */
export function monthRange(year: number, month: number, months = 1): WeightedRange {
  return range(dayNumber(year, month, 1), dayNumber(year, month + months, 0));
}

export function weekdayOnOrAfter(day: number, weekday: number): number {
  return day + ((weekday - weekdayOf(day) + 7) % 7);
}

export function weekdayOnOrBefore(day: number, weekday: number): number {
  return weekdayOnOrAfter(day - 6, weekday);
}

/** The shorter of two ranges that meet, kept whole: "winter 2023" still has its December. */
function meeting(a: WeightedRange, b: WeightedRange): WeightedRange[] {
  const shared = Math.min(a.to, b.to) - Math.max(a.from, b.from) + 1;
  if (shared <= 0) return [];
  const shorter = lengthOf(a) <= lengthOf(b) ? a : b;
  const doubt = shared * 2 >= lengthOf(shorter) ? 1 : 0.85;
  return [range(shorter.from, shorter.to, a.weight * b.weight * doubt)];
}

/** Days that fit both phrases, as in "May" and "2023", or null if there are none. */
export function both(a: Days, b: Days): Days | null {
  const details = {
    weekdays: a.weekdays.length > 0 ? a.weekdays : b.weekdays,
    minutes: a.minutes ?? b.minutes,
  };
  if (a.ranges.length === 0) return { ...b, ...details };
  if (b.ranges.length === 0) return { ...a, ...details };
  const ranges = a.ranges.flatMap((one) => b.ranges.flatMap((other) => meeting(one, other)));
  if (ranges.length === 0) return null;
  const best = Math.max(...ranges.map(({ weight }) => weight));
  const likeliestFirst = scaled(ranges, 1 / best).sort((one, other) => other.weight - one.weight);
  return { ranges: likeliestFirst, recurs: a.recurs && b.recurs, ...details };
}

export function either(a: Days, b: Days): Days {
  return {
    ranges: [...a.ranges, ...b.ranges],
    recurs: true,
    weekdays: [...new Set([...a.weekdays, ...b.weekdays])],
    minutes: a.minutes ?? b.minutes,
  };
}
