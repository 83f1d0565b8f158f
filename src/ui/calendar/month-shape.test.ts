import { describe, expect, it } from 'vitest';
import { busyCount, countByMonth, daysOfMonth, levelOf, nearestMonth } from './month-shape.ts';

describe('daysOfMonth', () => {
  it("starts the week on the locale's day", () => {
    expect(daysOfMonth('2023-10', 0)[0]).toEqual({ day: '2023-10-01', column: 0, row: 0 });
    expect(daysOfMonth('2023-10', 1)[0]).toEqual({ day: '2023-10-01', column: 6, row: 0 });
    expect(daysOfMonth('2023-10', 1).at(-1)).toEqual({ day: '2023-10-31', column: 1, row: 5 });
  });

  it('knows leap years and weekdays long before 1970', () => {
    expect(daysOfMonth('1660-02', 0)).toHaveLength(29);
    expect(daysOfMonth('1666-09', 0)[11]).toMatchObject({ day: '1666-09-12', column: 0 });
  });
});

describe('months of counts', () => {
  const counts = { '': 9, '2020': 9, '2021-03': 1, '2021-03-04': 2, '2021-06-01': 1, '2030-01-01': 1 };

  it('leaves out what has no month', () => {
    expect(Object.fromEntries(countByMonth(counts))).toEqual({ '2021-03': 3, '2021-06': 1, '2030-01': 1 });
  });

  it('opens on the latest month that is not in the future, if there is one', () => {
    expect(nearestMonth(counts, '2021-06-01')).toBe('2021-06');
    expect(nearestMonth(counts, '2025-01-01')).toBe('2021-06');
    expect(nearestMonth(counts, '1999-01-01')).toBe('2021-03');
    expect(nearestMonth({}, '1999-01-01')).toBeUndefined();
  });
});

describe('levelOf', () => {
  it('keeps ordinary days apart however busy the busiest was', () => {
    const days = Array.from({ length: 28 }, (_, day) => [
      `2021-02-${day + 1}`,
      day === 0 ? 500 : 1 + (day % 3),
    ]);
    const busy = busyCount(Object.fromEntries(days));
    expect([0, 1, 2, 3, 500].map((count) => levelOf(count, busy))).toEqual([0, 1, 2, 3, 3]);
  });
});
