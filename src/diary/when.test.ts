import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  dayNumber,
  dayOf,
  dayRangeOf,
  dayText,
  isWallClock,
  precisionOf,
  timeOf,
  weekdayOf,
} from './when.ts';

describe('isWallClock', () => {
  it.each(['1660', '2024-02', '2024-02-29', '2023-07-14T23:30', '2023-07-14T23:30:59'])(
    'accepts %s',
    (text) => {
      expect(isWallClock(text)).toBe(true);
    },
  );

  it.each([
    '',
    '23',
    '2023-13',
    '2023-02-29',
    '1900-02-29',
    '2023-07-14T24:00',
    '2023-07-14T10:00Z',
    '14/07/2023',
  ])('refuses "%s"', (text) => {
    expect(isWallClock(text)).toBe(false);
  });
});

it.each([
  ['2024', 'year', null, null, '2024-01-01', '2024-12-31'],
  ['2024-02', 'month', null, null, '2024-02-01', '2024-02-29'],
  ['2024-12-31', 'day', '2024-12-31', null, '2024-12-31', '2024-12-31'],
  ['2024-03-31T01:30:15', 'time', '2024-03-31', '01:30', '2024-03-31', '2024-03-31'],
])('takes %s apart', (when, precision, day, time, from, to) => {
  const range = dayRangeOf(when);
  expect([precisionOf(when), dayOf(when), timeOf(when)]).toEqual([precision, day, time]);
  expect([dayText(range.from), dayText(range.to)]).toEqual([from, to]);
});

it('agrees with the calendar on any day from year 1 to 9999', () => {
  const days = fc.integer({ min: dayNumber(1, 1, 1), max: dayNumber(9999, 12, 31) });
  fc.assert(
    fc.property(days, (day) => {
      expect(dayRangeOf(dayText(day))).toEqual({ from: day, to: day });
      expect(weekdayOf(day)).toBe(new Date(`${dayText(day)}T00:00Z`).getUTCDay());
    }),
    { seed: 1 },
  );
});
