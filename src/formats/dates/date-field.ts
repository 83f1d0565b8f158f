import { DAY_MS, dayNumber } from '../../diary/when.ts';
import { parseDate, type WrittenDate } from './date-text.ts';
import { instantOf, isoOf } from './instants.ts';
import { parseTime } from './time-text.ts';

const MINUTE_MS = 60_000;
const SERIAL_ZERO_MS = dayNumber(1899, 12, 30) * DAY_MS;

/** A date from a cell or a property: as text, as a spreadsheet's serial number or as a Unix timestamp. */
export function parseDateField(text: string, timeText = ''): WrittenDate | null {
  const value = text.trim();
  const date = parseDate(value) ?? parseDate(isoOfNumber(value) ?? '');
  if (!date) return null;
  return { ...date, written: value, time: date.isUtc ? date.time : (parseTimeField(timeText) ?? date.time) };
}

/** A time from a cell, where a spreadsheet may have put a fraction of a day or a date before it. */
export function parseTimeField(text: string): string | null {
  const value = text.trim();
  if (/^0[.,]\d+$/.test(value)) return serialText(Number(value.replace(',', '.'))).slice(11);
  return parseTime(value.replace(/^(\d\d)(\d\d)$/, '$1:$2')) ?? parseDate(value)?.time ?? null;
}

function isoOfNumber(value: string): string | null {
  if (/^\d{9,16}(?:\.\d+)?$/.test(value)) return isoOf(instantOf(value));
  // Five digits span 1927 to 2091.
  if (!/^[1-6]\d{4}(?:[.,]\d+)?$/.test(value)) return null;
  const serial = Number(value.replace(',', '.'));
  return serialText(serial).slice(0, Number.isInteger(serial) ? 10 : 16);
}

function serialText(days: number): string {
  const minutes = Math.round((days * DAY_MS) / MINUTE_MS);
  return new Date(SERIAL_ZERO_MS + minutes * MINUTE_MS).toISOString().slice(0, 16);
}
