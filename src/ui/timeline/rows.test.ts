import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cardAt, layOut, linesFor, offsetsOf, STRETCH_ROWS, stretchFor } from './rows.ts';

const section = (month: string | null, cardCount: number) => ({
  month,
  cardCount,
  entryCount: cardCount * 2,
});

describe('layOut', () => {
  const rows = layOut([section('2021-04', 2), section('2021', 1), section('2019-12', 1), section(null, 1)]);

  it('puts a heading before the cards of each month', () => {
    const cards = Array.from({ length: rows.count }, (_, row) => cardAt(rows, row));
    expect(cards).toEqual([null, 0, 1, null, 2, null, 3, null, 4]);
    expect(rows).toMatchObject({ cardCount: 5, entryCount: 10 });
  });

  it('adds up the heights of headings and of cards that differ', () => {
    const heights = [5, 8, 6, 5, 7];
    expect([...offsetsOf(rows, (position) => heights[position]!)]).toEqual([
      0, 3.5, 8.5, 16.5, 20, 26, 29.5, 34.5, 38, 45,
    ]);
  });

  it('gathers months into years, with the undated last', () => {
    expect(rows.years.map(({ year, sections }) => [year, sections.map(({ firstRow }) => firstRow)])).toEqual([
      ['2021', [0, 3]],
      ['2019', [5]],
      [null, [7]],
    ]);
  });
});

it('gives a text more lines in a narrower list, from one to three', () => {
  const [laptop, phone] = [39, 19];
  expect([0, 20, 60, 120, 200].map((width) => linesFor(width, laptop))).toEqual([1, 1, 1, 2, 3]);
  expect([0, 20, 50, 120, 200].map((width) => linesFor(width, phone))).toEqual([1, 1, 2, 3, 3]);
});

describe('stretchFor', () => {
  it('never moves for a diary that fits', () => {
    const rows = layOut([section('2021-04', 5000)]);
    expect([0, 2500, 5000].map((row) => stretchFor(rows, 0, row))).toEqual([0, 0, 0]);
  });

  it('reaches any of 100,000 rows from anywhere, and then stays put', () => {
    const rows = layOut([section('2021-04', 100_000)]);
    const lastStart = rows.count - STRETCH_ROWS;
    const property = fc.property(fc.nat(lastStart), fc.nat(rows.count - 1), (from, row) => {
      const start = stretchFor(rows, from, row);
      expect(start).toBeGreaterThanOrEqual(Math.max(0, row - STRETCH_ROWS + 1));
      expect(start).toBeLessThanOrEqual(Math.min(row, lastStart));
      expect(stretchFor(rows, start, row)).toBe(start);
    });
    fc.assert(property, { seed: 6 });
  });
});
