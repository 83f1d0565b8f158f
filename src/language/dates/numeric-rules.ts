import { dayNumber, daysInMonth } from '../../diary/when.ts';
import { MONTH, monthNumber } from '../en/dates/vocabulary.ts';
import type { WeightedRange } from '../reading.ts';
import {
  type Days,
  type Frame,
  monthRange,
  once,
  type Rule,
  range,
  whole,
  yearAndMonthOf,
  yearRange,
} from './days.ts';

const DECADES = 'twenties thirties forties fifties sixties seventies eighties nineties'.split(' ');

/** A year of two digits is the latest that has come. */
function fullYear(digits: string, { today }: Frame): number {
  if (digits.length === 4) return Number(digits);
  const [thisYear] = yearAndMonthOf(today);
  return thisYear - ((thisYear - Number(digits)) % 100);
}

function realDay(year: number, month: number, day: number): WeightedRange[] {
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return [];
  return [range(dayNumber(year, month, day), dayNumber(year, month, day))];
}

function anyOf(ranges: WeightedRange[]): Days | null {
  return ranges.length > 0 ? once(...ranges) : null;
}

function realMonth(year: string, month: string): Days | null {
  return Number(month) >= 1 && Number(month) <= 12 ? once(monthRange(Number(year), Number(month))) : null;
}

function decade(firstYear: number): Days {
  return once(range(yearRange(firstYear).from, yearRange(firstYear + 9).to));
}

/** Years, decades and dates in figures. 3/4/2021 is read both ways round. */
export const NUMERIC_RULES: Rule[] = [
  [whole('(1\\d{3}|2[01]\\d\\d)'), ([year]) => once(yearRange(Number(year)))],
  [whole("'(\\d\\d)"), ([year = ''], frame) => once(yearRange(fullYear(year, frame)))],
  [
    whole("(?:the )?'?(\\d\\d\\d0)s|the '?(\\d0)s"),
    ([long, short = ''], frame) => decade(fullYear(long ?? short, frame)),
  ],
  [
    whole(`the (${DECADES.join('|')})`),
    ([word = ''], frame) => decade(fullYear(`${DECADES.indexOf(word) + 2}0`, frame)),
  ],
  [
    whole('(\\d{4})[-/.年](\\d\\d?)[-/.月](\\d\\d?)日?'),
    ([year, month, day]) => anyOf(realDay(Number(year), Number(month), Number(day))),
  ],
  [whole('(\\d{4})[-/年](\\d\\d?)月?'), ([year = '', month = '']) => realMonth(year, month)],
  [whole('(\\d\\d?)/(\\d{4})'), ([month = '', year = '']) => realMonth(year, month)],
  [
    whole('(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d)'),
    ([first, second, digits = ''], frame) => {
      const [year, a, b] = [fullYear(digits, frame), Number(first), Number(second)];
      return anyOf([...realDay(year, b, a), ...(a === b ? [] : realDay(year, a, b))]);
    },
  ],
  [
    whole(`(\\d\\d?)-(${MONTH})-(\\d{4}|\\d\\d)`),
    ([day, month = '', digits = ''], frame) =>
      anyOf(realDay(fullYear(digits, frame), monthNumber(month), Number(day))),
  ],
];
