import { type DayRange, dayRangeOf } from '../../diary/when.ts';
import { plainOf, type QueryWord } from '../query-draft.ts';
import type { QueryContext } from '../reading.ts';
import { type Frame, yearAndMonthOf } from './days.ts';

/** "Ten summers ago" must work in a diary begun last week. */
const YEARS_ALWAYS_COVERED = 12;
/** One entry mistyped as the year 202 must not give "in May" two thousand ranges. */
const MOST_YEARS_COVERED = 120;
const OLDEST_BARE_YEAR_BEFORE_DIARY = 15;

function yearsFrom(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function recurringYears(diary: DayRange, today: number, named: number[]): number[] {
  const [[first], [last]] = [yearAndMonthOf(diary.from), yearAndMonthOf(diary.to)];
  const [thisYear] = yearAndMonthOf(today);
  const years = new Set([
    ...yearsFrom(first - 1, Math.min(last, first + MOST_YEARS_COVERED) + 1),
    ...yearsFrom(Math.max(first, last - MOST_YEARS_COVERED), last + 1),
    ...yearsFrom(thisYear - YEARS_ALWAYS_COVERED, thisYear + 1),
    ...named.flatMap((year) => yearsFrom(year - 1, year + 1)),
  ]);
  return [...years].sort((a, b) => a - b);
}

/** What the date phrases of one query are read against. */
export function frameOf(words: QueryWord[], { now, hemisphere, span, facts }: QueryContext): Frame {
  const today = dayRangeOf(now).to;
  const diary = span ?? { from: today, to: today };
  const periodEnds = facts.flatMap((fact) => (fact.kind === 'period' ? [fact.from, fact.to] : []));
  const named = [plainOf(words), ...periodEnds].join(' ').match(/\b[12]\d{3}\b/g) ?? [];
  return {
    today,
    hemisphere,
    years: recurringYears(diary, today, named.map(Number)),
    span: { from: Math.min(diary.from, today), to: Math.max(diary.to, today) },
    named: new Map(),
  };
}

/** What a date in a text written on one day is read against, with the years that the text names. */
export function frameAround(today: number, hemisphere: Frame['hemisphere'], named: number[] = []): Frame {
  const years = [yearAndMonthOf(today)[0], ...named].flatMap((year) => yearsFrom(year - 1, year + 1));
  return {
    today,
    hemisphere,
    years: [...new Set(years)].sort((a, b) => a - b),
    span: { from: today, to: today },
    named: new Map(),
  };
}

/** Far from the diary's own years, a bare number is a price or a title. */
export function isFarYear(phrase: string, { span }: Frame): boolean {
  const [year, [first], [last]] = [Number(phrase), yearAndMonthOf(span.from), yearAndMonthOf(span.to)];
  return /^\d{4}$/.test(phrase) && (year < first - OLDEST_BARE_YEAR_BEFORE_DIARY || year > last + 1);
}
