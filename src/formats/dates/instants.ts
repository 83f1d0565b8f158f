import { isWallClock, type WallClock } from '../../diary/when.ts';

const MINUTE_MS = 60_000;
const EARLIEST_MS = Date.UTC(1000, 0, 2);
const LATEST_MS = Date.UTC(9999, 11, 30);

const offsetFormats = new Map<string, Intl.DateTimeFormat | null>();

/**
 * Milliseconds since 1970, from ISO text (UTC unless it has an offset) or from a count of seconds,
 * milliseconds or microseconds. Zero, which apps write for "never", gives null.
 */
export function instantOf(value: unknown, unit?: 'ms' | 'µs'): number | null {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  const instant = /^-?[\d.]+$/.test(text) ? fromCount(Number(text), unit) : fromIso(text);
  return instant !== 0 && instant >= EARLIEST_MS && instant <= LATEST_MS ? instant : null;
}

function fromCount(count: number, unit?: 'ms' | 'µs'): number {
  if (unit === 'µs' || Math.abs(count) > 1e14) return Math.floor(count / 1000);
  // As milliseconds, the numbers between would all fall in the first weeks of 1970.
  const isSeconds = count > 1e8 && count < (unit ? 4e9 : 1e11);
  return isSeconds ? count * 1000 : count;
}

function fromIso(text: string): number {
  const match =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$/i.exec(text);
  if (!match?.[1] || !isWallClock(match[1])) return Number.NaN;
  return Date.parse(`${match[1]}T${match[2]}${match[3] ? `${match[3]}:${match[4] ?? '00'}` : 'Z'}`);
}

export function isoOf(instant: number | null): string | null {
  return instant === null ? null : new Date(instant).toISOString();
}

/** What a clock showed at an instant: in the zone if that is a real one, or else on this device. */
export function wallClockAt(instant: number | null, zone = ''): WallClock | null {
  if (instant === null) return null;
  const minutes = offsetMinutes(instant, zone.trim()) ?? -new Date(instant).getTimezoneOffset();
  return new Date(instant + minutes * MINUTE_MS).toISOString().slice(0, 19);
}

export function isZone(zone: string): boolean {
  return offsetMinutes(0, zone.trim()) !== null;
}

function offsetMinutes(instant: number, zone: string): number | null {
  if (zone === '') return null;
  const name = /^(?:GMT|UTC)?[+-]\d/.test(zone) ? zone : offsetFormat(zone)?.format(instant);
  if (name === undefined) return null;
  const [, sign, hours = 0, minutes = 0] = /([+\-−])(\d\d?):?(\d\d)?(?::\d\d)?$/.exec(name) ?? [];
  return (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes));
}

function offsetFormat(zone: string): Intl.DateTimeFormat | null {
  if (!offsetFormats.has(zone)) {
    try {
      offsetFormats.set(zone, new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' }));
    } catch {
      offsetFormats.set(zone, null);
    }
  }
  return offsetFormats.get(zone) ?? null;
}
