import { dayNumber, daysInMonth } from '../../diary/when.ts';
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

/** A year of two digits is the latest that has come. */
export function fullYear(digits: string, { today }: Frame): number {
  if (digits.length === 4) return Number(digits);
  const [thisYear] = yearAndMonthOf(today);
  return thisYear - ((thisYear - Number(digits)) % 100);
}

export function realDay(year: number, month: number, day: number): WeightedRange[] {
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return [];
  return [range(dayNumber(year, month, day), dayNumber(year, month, day))];
}

export function anyOf(ranges: WeightedRange[]): Days | null {
  return ranges.length > 0 ? once(...ranges) : null;
}

function realMonth(year: string, month: string): Days | null {
  return Number(month) >= 1 && Number(month) <= 12 ? once(monthRange(Number(year), Number(month))) : null;
}

/** Years and dates in figures. 3/4/2021 is read both ways round. */
export const NUMERIC_RULES: Rule[] = [
  [whole('(1\\d{3}|2[01]\\d\\d)'), ([year]) => once(yearRange(Number(year)))],
  [whole("'(\\d\\d)"), ([year = ''], frame) => once(yearRange(fullYear(year, frame)))],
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
];
