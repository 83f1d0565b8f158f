import { dayRangeOf, type WallClock, weekdayOf } from '../../diary/when.ts';
import type { DateCounts } from '../../engine/contract.ts';

export const LEVELS = 3;

export interface MonthDay {
  day: WallClock;
  /** Counted from 0: the weekday's column and the week's row. */
  column: number;
  row: number;
}

/** `firstWeekday` is 0 for Sunday to 6 for Saturday. */
export function daysOfMonth(month: WallClock, firstWeekday: number): MonthDay[] {
  const { from, to } = dayRangeOf(month);
  const lead = (weekdayOf(from) - firstWeekday + 7) % 7;
  return Array.from({ length: to - from + 1 }, (_, index) => ({
    day: `${month}-${String(index + 1).padStart(2, '0')}`,
    column: (lead + index) % 7,
    row: Math.floor((lead + index) / 7),
  }));
}

/** Totals by `YYYY-MM`, of dates that are known at least to the month. */
export function countByMonth(counts: DateCounts): Map<WallClock, number> {
  const months = new Map<WallClock, number>();
  for (const [date, count] of Object.entries(counts)) {
    if (date.length >= 7) months.set(date.slice(0, 7), (months.get(date.slice(0, 7)) ?? 0) + count);
  }
  return months;
}

/** The latest month up to today's that has anything, or else the first one after it. */
export function nearestMonth(counts: DateCounts, today: WallClock): WallClock | undefined {
  const months = [...countByMonth(counts).keys()].sort();
  return months.findLast((month) => month <= today) ?? months[0];
}

/** The count at which a day takes the full colour. A few very busy days must not wash out all the others. */
export function busyCount(counts: DateCounts): number {
  const sorted = Object.values(counts).sort((a, b) => a - b);
  return Math.max(LEVELS, sorted[Math.floor(sorted.length * 0.9)] ?? 0);
}

/** 0 for a day with nothing, up to `LEVELS`. */
export function levelOf(count: number, busy: number): number {
  return Math.min(LEVELS, Math.ceil((LEVELS * count) / busy));
}
