/**
 * A moment on the writer's wall clock: `YYYY`, `YYYY-MM`, `YYYY-MM-DD` or `YYYY-MM-DDTHH:MM[:SS]`.
 * It has no zone, so it reads the same after travel, and it sorts as text.
 */
export type WallClock = string;

export type Precision = 'year' | 'month' | 'day' | 'time';

export interface WallClockParts {
  year: number;
  /** 1 to 12. */
  month: number | null;
  day: number | null;
  hour: number | null;
  minute: number | null;
  second: number | null;
}

/** Days since 1970-01-01, both ends included. */
export interface DayRange {
  from: number;
  to: number;
}

export const DAY_MS = 86_400_000;
const SHAPE = /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d))?)?)?)?$/;

/** Days since 1970-01-01. A month or day out of range rolls over, so day 0 is the month before's last. */
export function dayNumber(year: number, month: number, day: number): number {
  // Date.UTC reads years 0 to 99 as 1900 to 1999.
  return (
    (year >= 100 ? Date.UTC(year, month - 1, day) : new Date(0).setUTCFullYear(year, month - 1, day)) / DAY_MS
  );
}

export function daysInMonth(year: number, month: number): number {
  return dayNumber(year, month + 1, 1) - dayNumber(year, month, 1);
}

/** The parts of a wall-clock text, or null if it is malformed or names no real day or time. */
export function parseWallClock(text: string): WallClockParts | null {
  const match = SHAPE.exec(text);
  if (!match) return null;
  const part = (index: number): number | null => (match[index] === undefined ? null : Number(match[index]));
  const year = Number(match[1]);
  const [month, day, hour, minute, second] = [part(2), part(3), part(4), part(5), part(6)];
  if (month !== null && (month < 1 || month > 12)) return null;
  if (month !== null && day !== null && (day < 1 || day > daysInMonth(year, month))) return null;
  if ((hour ?? 0) > 23 || (minute ?? 0) > 59 || (second ?? 0) > 59) return null;
  return { year, month, day, hour, minute, second };
}

export function isWallClock(text: string): boolean {
  return parseWallClock(text) !== null;
}

export function precisionOf(when: WallClock): Precision {
  if (when.length > 10) return 'time';
  if (when.length === 10) return 'day';
  return when.length === 7 ? 'month' : 'year';
}

/** `YYYY-MM-DD`, or null when no single day is known. */
export function dayOf(when: WallClock | null): string | null {
  return when !== null && when.length >= 10 ? when.slice(0, 10) : null;
}

/** `HH:MM`, or null when no time is known. */
export function timeOf(when: WallClock | null): string | null {
  return when !== null && when.length >= 16 ? when.slice(11, 16) : null;
}

/** The days that a moment covers: one for a day, all of them for a month or a year. */
export function dayRangeOf(when: WallClock): DayRange {
  const year = Number(when.slice(0, 4));
  if (when.length < 7) return { from: dayNumber(year, 1, 1), to: dayNumber(year, 12, 31) };
  const month = Number(when.slice(5, 7));
  if (when.length < 10) return { from: dayNumber(year, month, 1), to: dayNumber(year, month + 1, 0) };
  const day = dayNumber(year, month, Number(when.slice(8, 10)));
  return { from: day, to: day };
}

/** `YYYY-MM-DD` for a day number. */
export function dayText(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

/** 0 for Sunday to 6 for Saturday. */
export function weekdayOf(day: number): number {
  return (((day + 4) % 7) + 7) % 7;
}

/** What this device's wall clock shows at an instant, to the minute. */
export function localWallClock(instant: Date = new Date()): WallClock {
  return new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
