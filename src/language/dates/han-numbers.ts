import { range } from 'es-toolkit';
import type { Glosses } from './glossary.ts';

const DIGITS = ['', ...'一二三四五六七八九'.split('')];
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

function inHan(number: number): string {
  const tens = Math.floor(number / 10);
  return `${tens > 1 ? DIGITS[tens] : ''}${tens > 0 ? '十' : ''}${DIGITS[number % 10]}`;
}

/** What Chinese and Japanese share: numbers up to a month's last day, and months that are called by their number. */
export const HAN_NUMBERS: Glosses = Object.fromEntries([
  ...range(1, 32).map((number) => [String(number), inHan(number)]),
  ...MONTHS.map((month, at) => [
    month,
    `(${at + 1}|${String(at + 1).padStart(2, '0')}|${inHan(at + 1)})月(|份)`,
  ]),
]);
