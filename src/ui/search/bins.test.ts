import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isWithin } from '../../diary/catalogue.ts';
import { dayText } from '../../diary/when.ts';
import { binByTime, edgesOf, MOST_BINS, periodBetween } from './bins.ts';

it('picks days, months or years to suit the span', () => {
  expect(binByTime(['2021-03-01', '2021-03-03T10:00', null]).map(({ count }) => count)).toEqual([1, 0, 1]);
  expect(binByTime(['2021-03-01', '2021-06'])[0]).toEqual({ from: '2021-03', to: '2021-03', count: 1 });
  expect(binByTime(['2012-02-01', '2021-06'])[0]).toEqual({ from: '2012-01', to: '2012-03', count: 1 });
  expect(binByTime(['1990', '2021-06'])[0]).toEqual({ from: '1990', to: '1990', count: 1 });
  expect(binByTime([null])).toEqual([]);
});

it('gives each bar the count that filtering by its period would', () => {
  const days = fc
    .integer({ min: 1, max: 150_000 })
    .chain((span) => fc.array(fc.integer({ min: -span, max: 0 }), { minLength: 1 }));
  fc.assert(
    fc.property(days, (numbers) => {
      const moments = numbers.map(dayText);
      const bins = binByTime(moments);
      expect(bins.length).toBeLessThanOrEqual(MOST_BINS);
      expect(bins.reduce((sum, { count }) => sum + count, 0)).toBe(moments.length);
      for (const { from, to, count } of bins) {
        expect(moments.filter((when) => isWithin(when, from, to))).toHaveLength(count);
      }
    }),
    { seed: 1 },
  );
});

it('turns edges into a period and back, and everything into none', () => {
  const bins = binByTime(['2021-01-10', '2021-12-10']);
  expect(periodBetween(bins, [2, 5])).toEqual({ from: '2021-03', to: '2021-05' });
  expect(edgesOf(bins, { from: '2021-03', to: '2021-05' })).toEqual([2, 5]);
  expect(periodBetween(bins, [12, 12])).toEqual({ from: '2021-12', to: '2021-12' });
  expect(periodBetween(bins, [0, 12])).toBeNull();
});
