import {
  type Days,
  type Frame,
  monthRange,
  once,
  type Rule,
  scaled,
  whole,
  yearAndMonthOf,
} from '../../dates/days.ts';
import { realDay } from '../../dates/numeric-rules.ts';
import type { WeightedRange } from '../../reading.ts';
import { HOLIDAYS, type Yearly } from './holidays.ts';
import { COUNT, countOf, DAY_OF_MONTH, MONTH, monthNumber, ordinalNumber, SEASON } from './vocabulary.ts';

const NORTHERN_SEASON_STARTS: Record<string, number> = {
  winter: 0,
  spring: 3,
  summer: 6,
  autumn: 9,
  fall: 9,
};
/** For this long after it ends, "last summer" may as well mean the summer before. */
const STILL_FRESH_DAYS = 100;
const OTHER_READING_WEIGHT = 0.7;

const MONTH_ALONE = whole(MONTH);
const SEASON_ALONE = whole(`(${SEASON})(?:time| holidays?| vacation| break)?`);
const DAY_THEN_MONTH = whole(`(?<day>${DAY_OF_MONTH}) (?:of )?(?<month>${MONTH})`);
const MONTH_THEN_DAY = whole(`(?<month>${MONTH}) (?:the )?(?<day>${DAY_OF_MONTH})`);
const HOLIDAY_PATTERNS = HOLIDAYS.map(([pattern, days]) => [whole(pattern), days] as const);

function yearlyOf(phrase: string, frame: Frame): Yearly | null {
  if (MONTH_ALONE.test(phrase)) return (year) => [monthRange(year, monthNumber(phrase))];
  const northernStart = NORTHERN_SEASON_STARTS[SEASON_ALONE.exec(phrase)?.[1] ?? ''];
  if (northernStart !== undefined) {
    const start = frame.hemisphere === 'north' ? northernStart : (northernStart + 6) % 12;
    return (year) => [monthRange(year, start, 3)];
  }
  const date = (DAY_THEN_MONTH.exec(phrase) ?? MONTH_THEN_DAY.exec(phrase))?.groups;
  if (date) return (year) => realDay(year, monthNumber(date.month ?? ''), ordinalNumber(date.day ?? ''));
  return HOLIDAY_PATTERNS.find(([pattern]) => pattern.test(phrase))?.[1] ?? null;
}

/** The year of the latest one that is over. */
function latestYear(yearly: Yearly, today: number): number {
  let [year] = yearAndMonthOf(today);
  const earliest = year - 8;
  while (year > earliest && (yearly(year)[0]?.to ?? today) >= today) year--;
  return year;
}

function counted(phrase: string, frame: Frame, back: number): Days | null {
  const yearly = yearlyOf(phrase, frame);
  if (!yearly) return null;
  const latest = latestYear(yearly, frame.today);
  const endedAt = yearly(latest)[0]?.to ?? 0;
  const isFresh =
    frame.today - endedAt < STILL_FRESH_DAYS && yearAndMonthOf(endedAt)[0] === yearAndMonthOf(frame.today)[0];
  const other = isFresh ? scaled(yearly(latest - back), OTHER_READING_WEIGHT) : [];
  return once(...yearly(latest - back + 1), ...other);
}

/** The one under way, else this year's. If that is still to come, the one just gone may be meant. */
function current(yearly: Yearly, today: number): WeightedRange[] {
  const latest = latestYear(yearly, today);
  const coming = yearly(latest + 1);
  if (coming.some(({ from }) => from <= today)) return coming;
  if (latest === yearAndMonthOf(today)[0]) return yearly(latest);
  return [...coming, ...scaled(yearly(latest), OTHER_READING_WEIGHT)];
}

function upcoming(yearly: Yearly, today: number): WeightedRange[] {
  const year = latestYear(yearly, today) + 1;
  return (yearly(year)[0]?.from ?? 0) > today ? yearly(year) : yearly(year + 1);
}

function withYearly(pick: (yearly: Yearly, frame: Frame) => Days): Rule[1] {
  return ([phrase = ''], frame) => {
    const yearly = yearlyOf(phrase, frame);
    const days = yearly && pick(yearly, frame);
    return days?.ranges.length ? days : null;
  };
}

/** Months, seasons, holidays and days of a month: which year's is meant. */
export const YEARLY_RULES: Rule[] = [
  [whole('(.+)'), withYearly((yearly, { years }) => ({ ...once(...years.flatMap(yearly)), recurs: true }))],
  [whole('(?:last|previous) (.+)'), ([phrase = ''], frame) => counted(phrase, frame, 1)],
  [
    whole('(?:this past|this last|past) (.+)'),
    withYearly((yearly, { today }) => once(...yearly(latestYear(yearly, today)))),
  ],
  [whole('(.+) before last'), ([phrase = ''], frame) => counted(phrase, frame, 2)],
  [whole('this (.+)'), withYearly((yearly, { today }) => once(...current(yearly, today)))],
  [whole('(?:next|this coming) (.+)'), withYearly((yearly, { today }) => once(...upcoming(yearly, today)))],
  [
    whole(`(${COUNT}) (.+) (?:ago|back)`),
    ([count = '', plural = ''], frame) => {
      const [back] = countOf(count);
      const singulars = [plural, plural.replace(/s$/, ''), plural.replace(/es$/, '')];
      return singulars.map((phrase) => counted(phrase, frame, back)).find((days) => days !== null) ?? null;
    },
  ],
];
