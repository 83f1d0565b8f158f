import type { DayRange } from '../../src/diary/when.ts';
import { phraseReader } from '../../src/language/en/dates/grammar.ts';

const WEEK_DAYS = 7;

/** The days that a written answer names, such as "The Friday before 15 July 2023". Null if it is not a date. */
export function goldDays(answer: string): DayRange | null {
  const phrase = answer
    .toLowerCase()
    .replace(/(\d)(?!st|nd|rd|th)([a-z])/g, '$1 $2')
    .replace(/[,.`]/g, ' ')
    .replace(/^\s*(?:approximately|around|since|on the night of) /, '')
    .replace(/^(?:on )?(?:a|last) week before/, 'week before')
    .replace(/\s+/g, ' ')
    .trim();
  const year = Number(/\b\d{4}\b/.exec(phrase)?.[0] ?? Number.NaN);
  if (Number.isNaN(year)) return null;

  const [, unit, rest = phrase] = /^(?:the )?(week|weekend) of (.+)$/.exec(phrase) ?? [];
  const frame = { today: 0, span: { from: 0, to: 0 }, years: [year - 1, year, year + 1], named: new Map() };
  const [days] = phraseReader({ ...frame, hemisphere: 'north' })(rest)?.ranges ?? [];
  if (!days) return null;
  const slack = unit === undefined ? 0 : unit === 'week' ? 3 : 2;
  return { from: days.from - slack, to: days.to + slack };
}

/** It must overlap the gold answer and be no vaguer, though any answer may be as wide as a week. */
export function isRight(given: DayRange, gold: DayRange): boolean {
  const overlaps = given.from <= gold.to && gold.from <= given.to;
  return overlaps && given.to - given.from <= Math.max(gold.to - gold.from + 1, WEEK_DAYS - 1);
}
