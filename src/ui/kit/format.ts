import type { Memory, Place } from '../../diary/memory.ts';
import { DAY_MS, dayRangeOf, parseWallClock, precisionOf, type WallClock } from '../../diary/when.ts';

export { formatBytes, formatCount, formatDuration, formatNumber } from './format-quantities.ts';

const DAY_STYLES = {
  /** Saturday, 8 January 2022 */
  full: { weekday: 'long', day: 'numeric', month: 'long', year: 'numeric' },
  /** 8 January 2022 */
  long: { day: 'numeric', month: 'long', year: 'numeric' },
  /** 8 Jan 2022 */
  short: { day: 'numeric', month: 'short', year: 'numeric' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

export type DateStyle = keyof typeof DAY_STYLES;

/** UTC, so that no time zone can move a moment; Gregorian, since a month or a year of the diary is one. */
const WALL_CLOCK = { timeZone: 'UTC', calendar: 'gregory' };

const formats = new Map<string, Intl.DateTimeFormat>();

/** Any parts of a moment, in the user's locale. */
export function formatParts(when: WallClock, options: Intl.DateTimeFormatOptions): string {
  const parts = parseWallClock(when);
  if (!parts) return when;
  const key = JSON.stringify(options);
  const format =
    formats.get(key) ?? new Intl.DateTimeFormat(navigator.languages, { ...options, ...WALL_CLOCK });
  formats.set(key, format);
  const minutes = (parts.hour ?? 0) * 60 + (parts.minute ?? 0);
  return format.format(dayRangeOf(when).from * DAY_MS + minutes * 60_000);
}

/** The day, or only the month or the year if that is all that is known. */
export function formatWhen(when: WallClock | null, style: DateStyle = 'long'): string {
  if (when === null) return 'Undated';
  const precision = precisionOf(when);
  if (precision === 'year') return formatParts(when, { year: 'numeric' });
  if (precision === 'month') return formatParts(when, { month: DAY_STYLES[style].month, year: 'numeric' });
  return formatParts(when, DAY_STYLES[style]);
}

/** An undated note goes by the date of its file, and says so. */
export function formatDateOf({ when, note }: Pick<Memory, 'when' | 'note'>, style: DateStyle): string {
  return !when && note ? `File dated ${formatWhen(note.fileDay, 'short')}` : formatWhen(when, style);
}

export function formatTime(when: WallClock | null): string | null {
  return when !== null && precisionOf(when) === 'time' ? formatParts(when, { timeStyle: 'short' }) : null;
}

/** An ISO instant, such as the time of an edit, on this device's clock. */
export function formatInstant(instant: string): string {
  return new Date(instant).toLocaleString(navigator.languages, { dateStyle: 'medium', timeStyle: 'short' });
}

/** "53.801° N, 1.549° W", or null for a place without coordinates. */
export function formatCoordinates({ latitude, longitude }: Place): string | null {
  if (latitude === undefined || longitude === undefined) return null;
  const degrees = (value: number): string => `${Math.abs(value).toFixed(3)}°`;
  return `${degrees(latitude)} ${latitude < 0 ? 'S' : 'N'}, ${degrees(longitude)} ${longitude < 0 ? 'W' : 'E'}`;
}
