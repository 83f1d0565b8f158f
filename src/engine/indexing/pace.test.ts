import { expect, it } from 'vitest';
import { Pace } from './pace.ts';

it('gives no estimate at first, then follows the recent rate', () => {
  const pace = new Pace();
  pace.record(10, 0);
  pace.record(10, 1000);
  expect(pace.secondsFor(100)).toBeNull();
  for (let second = 2; second <= 10; second++) pace.record(10, second * 1000);
  expect(pace.secondsFor(100)).toBe(10);
  for (let second = 11; second <= 60; second++) pace.record(2, second * 1000);
  expect(pace.secondsFor(100)).toBe(50);
});

it('does not count a pause as work', () => {
  const pace = new Pace();
  pace.record(10, 0);
  pace.reset();
  pace.record(10, 600_000);
  pace.record(30, 603_000);
  expect(pace.secondsFor(100)).toBe(10);
});
