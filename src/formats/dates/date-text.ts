import { isPlainMonthName, monthNamed, weekdaysNamed } from './names.ts';
import { scanTime, withPlainSigns } from './time-text.ts';

/** A date as someone wrote it. It may be partial, name no real day, or be readable either way round. */
export interface WrittenDate {
  written: string;
  year: number | null;
  month: number | null;
  day: number | null;
  /** True for digits such as 03/04/2021. `day` is then the first number and `month` the second. */
  isOrderOpen: boolean;
  /** The weekdays that its weekday name can mean; none if it has no such name. */
  weekdays: number[];
  time: string | null;
  /** Ends in Z, so it is an instant. Any other zone shows the writer's wall clock. */
  isUtc: boolean;
}

export interface ScannedDate {
  date: WrittenDate;
  /** What follows the date, as it was written. */
  rest: string;
}

const LONGEST_DATE_CHARS = 120;
/** Entries can be dated a little ahead, so "30" is 2030 well before that year comes. */
const YEARS_AHEAD = 5;

const NAME = String.raw`(?<name>\p{L}[\p{L}\p{M}]{2,14})\.?`;
const DAY = String.raw`(?<day>\d\d?)(?!\d)(?:(?:st|nd|rd|th|er|º|°)(?!\p{L}))?`;
const YEAR = String.raw`(?<year>[12]\d{3})(?!\d)`;
/** Two digits are a year only where they cannot be an hour or the start of a phrase. */
const CLOSING_YEAR = String.raw`(?:,? ?[-/_.]?(?:del? )?(?<year>[12]\d{3}(?!\d)|(?<=[-/])\d\d(?![\d:])|['’]\d\d(?!\d)|(?<= )\d\d(?=$|,| \d))(?: ?г\.)?)?`;

/** The first that fits is taken, so whole dates come before partial ones. */
const SPELLINGS = [
  String.raw`(?<year>\d{4})(?<sign>[-/._ ]) ?(?<month>\d\d?)\k<sign> ?(?<day>\d\d?)(?!\d)`,
  String.raw`${YEAR} ?[年년] ?(?<month>\d\d?) ?[月월](?: ?(?<day>\d\d?) ?[日일])?`,
  String.raw`(?<day>\d\d?)(?<sign>[-/._]) ?(?<second>\d\d?)\k<sign> ?(?<year>\d{4}|\d\d)(?!\d)`,
  String.raw`(?<day>\d\d?) (?<second>\d\d?) ${YEAR}`,
  String.raw`${DAY}\.?[-/_ ]?(?:of |de )?${NAME}(?!\p{L})${CLOSING_YEAR}`,
  `${NAME}[-/_ ]?(?:the )?${DAY}${CLOSING_YEAR}`,
  String.raw`${YEAR}[.,]?[-/_ ]${NAME}(?!\p{L})(?:[-/_ ]${DAY})?`,
  String.raw`(?<year>[12]\d{3})(?<month>[01]\d)(?<day>[0-3]\d)(?:T?(?<clock>(?:[01]\d|2[0-3])[0-5]\d)(?:[0-5]\d)?)?(?!\d)`,
  `${NAME},?[-/_ ](?:of |de )?${YEAR}`,
  String.raw`${YEAR}[-/._](?<month>\d\d)(?!\d)`,
  String.raw`(?<month>\d\d?)[-/.]${YEAR}`,
  String.raw`(?<day>\d\d?)(?:/|\.(?=\d\d?\.))(?<second>\d\d?)(?![\d/])\.?`,
  YEAR,
  String.raw`${NAME}(?!\p{L})`,
].map((pattern) => new RegExp(`^${pattern}`, 'iu'));

const WEEKDAY_BEFORE = /^(\p{L}[\p{L}\p{M}]+(?:-feira)?)\.?(?:,| -)? ?(?:(?:the|den|der|le|el) )?/iu;
const WEEKDAY_AFTER = /^(?:,? |_| ?- ?)\(?(\p{L}[\p{L}\p{M}]{2,})\)?(?=$|[,:]| [-—|(\d]| at )/u;
const BEFORE_TIME = /^(?:T|\.?,? {0,2}(?:(?:at|um|à|às|a las|alle|om|klo|kl\.?|[-—@|·,]) ?)?)/i;
const AFTER_LEADING_TIME = /^(?:,| on| -)? /;
const ZONE =
  /^(?:Z\b| ?\(?(?:(?:GMT|UTC)(?:[+-]\d\d?(?::?\d\d)?)?|[+-]\d\d(?::?\d\d)?\b|[A-Z]{1,3}[SD]T\b|[CEW]ET\b)\)?(?: \([A-Za-z ]+\))?)/;

/** Reads the date that a text begins with, with any weekday, time and zone around it. */
export function scanDate(text: string): ScannedDate | null {
  const plain = withPlainSigns(text.slice(0, LONGEST_DATE_CHARS));
  const found = scanWithWeekday(plain) ?? scanAfterTime(plain);
  if (!found) return null;
  const length = plain.length - found.rest.length;
  return { date: { ...found.date, written: text.slice(0, length) }, rest: text.slice(length) };
}

/** For a field that should hold a date. A remark after a whole day, such as the end of a range, is passed over. */
export function parseDate(text: string): WrittenDate | null {
  const found = scanDate(
    text
      .trim()
      .replace(/^[@'[<]+/, '')
      .replace(/\s+/g, ' '),
  );
  if (!found || found.date.year === null) return null;
  const isWhole = /^[.\]>]*$/.test(found.rest);
  return isWhole || (found.date.day !== null && /^[\s,;T]/.test(found.rest)) ? found.date : null;
}

export function isWholeDay(date: WrittenDate): boolean {
  return date.year !== null && date.month !== null && date.day !== null;
}

/** Digits whose order is open may be read either way round. */
export function maybeSameDay(a: WrittenDate, b: WrittenDate): boolean {
  const isSwapped = (a.isOrderOpen || b.isOrderOpen) && a.month === b.day && a.day === b.month;
  return a.year === b.year && ((a.month === b.month && a.day === b.day) || isSwapped);
}

function scanWithWeekday(text: string): ScannedDate | null {
  const lead = WEEKDAY_BEFORE.exec(text);
  const weekdays = lead?.[1] ? weekdaysNamed(lead[1]) : [];
  const after = lead && weekdays.length > 0 ? scanDayAndTime(text.slice(lead[0].length)) : null;
  // "Mar 2020" is March, although "mar" is also a Spanish Tuesday.
  if (after && after.date.day !== null) return { date: { ...after.date, weekdays }, rest: after.rest };
  return scanDayAndTime(text.replace(/^the (?=\d)/i, ''));
}

function scanAfterTime(text: string): ScannedDate | null {
  const lead = scanTime(text);
  const gap = lead && AFTER_LEADING_TIME.exec(text.slice(lead.length));
  const found = lead && gap && scanWithWeekday(text.slice(lead.length + gap[0].length));
  return found && isWholeDay(found.date) ? { ...found, date: { ...found.date, time: lead.time } } : null;
}

function scanDayAndTime(text: string): ScannedDate | null {
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(text);
    const date = match?.groups && dateOf(match.groups);
    if (!date) continue;
    const found = { date, rest: text.slice(match[0].length) };
    return date.day === null ? found : withZone(withTime(withWeekday(found)));
  }
  return null;
}

function dateOf(groups: Record<string, string | undefined>): WrittenDate | null {
  const { year, month, second, name, day, clock } = groups;
  const named = name === undefined ? null : monthNamed(name);
  if (name !== undefined && (named === null || (year === undefined && !isPlainMonthName(name)))) return null;
  const number = month ?? second;
  return {
    written: '',
    year: year === undefined ? null : fullYear(year.replace(/\D/, '')),
    month: number === undefined ? named : Number(number),
    day: day === undefined ? null : Number(day),
    isOrderOpen: second !== undefined,
    weekdays: [],
    time: clock === undefined ? null : `${clock.slice(0, 2)}:${clock.slice(2)}`,
    isUtc: false,
  };
}

function fullYear(digits: string): number {
  if (digits.length > 2) return Number(digits);
  const year = 2000 + Number(digits);
  return year > new Date().getFullYear() + YEARS_AHEAD ? year - 100 : year;
}

function withWeekday(found: ScannedDate): ScannedDate {
  const match = WEEKDAY_AFTER.exec(found.rest);
  const weekdays = match?.[1] ? weekdaysNamed(match[1]) : [];
  // A short word after a date is more often a title, such as "Sam", than a weekday abroad.
  if (!match?.[1] || weekdays.length === 0 || !/^(?:mon|tue|wed|thu|fri|sat|sun|.{5})/i.test(match[1]))
    return found;
  return { date: { ...found.date, weekdays }, rest: found.rest.slice(match[0].length) };
}

function withTime(found: ScannedDate): ScannedDate {
  const start = BEFORE_TIME.exec(found.rest)?.[0].length ?? 0;
  const clock = scanTime(found.rest.slice(start));
  if (!clock) return found;
  const rest = found.rest.slice(start + clock.length);
  // Unix tools put the year last: Tue Mar 5 21:15:00 2024.
  const lateYear = found.date.year === null ? /^(?: [A-Z]{3,4})? (\d{4})\b/.exec(rest) : null;
  return {
    date: { ...found.date, time: clock.time, year: lateYear ? Number(lateYear[1]) : found.date.year },
    rest: rest.slice(lateYear?.[0].length ?? 0),
  };
}

function withZone(found: ScannedDate): ScannedDate {
  const zone = found.date.time === null ? undefined : ZONE.exec(found.rest)?.[0];
  if (zone === undefined) return found;
  return { date: { ...found.date, isUtc: zone === 'Z' }, rest: found.rest.slice(zone.length) };
}
