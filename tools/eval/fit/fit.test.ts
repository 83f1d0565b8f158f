import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { WEIGHTS } from '../../../src/search/rank/weights.ts';
import { fitWeights, parseHeld, scoresUnder } from './fit.ts';
import { readSignals } from './signals.ts';

/** Of two candidates, the one that has a measure is right so many times in a hundred. */
function setWhere(name: string, rightTimes: number) {
  return Array.from({ length: 100 }, (_, at) => ({
    relevant: [at < rightTimes ? 'has' : 'lacks'],
    candidates: [
      { id: 'has', measures: { [name]: 1 } },
      { id: 'lacks', measures: {} },
    ],
  }));
}

test('a weight becomes the log odds that its signal gives, and the unmeasured stay', () => {
  const fitted = fitWeights([setWhere('event', 90)]);
  expect(fitted.event).toBeCloseTo(Math.log(9), 1);
  expect(fitted.date).toBeCloseTo(WEIGHTS.date);
});

test('no weight is turned round, and those held or set by rule do not move', () => {
  expect(fitWeights([setWhere('event', 10)]).event).toBeCloseTo(0);
  expect(fitWeights([setWhere('event', 90)], parseHeld(['event=0.1'])).event).toBe(0.1);
  expect(fitWeights([setWhere('exact', 50)]).exact).toBe(WEIGHTS.exact);
});

test('a large set counts no more than another', () => {
  const large = Array(5).fill(setWhere('event', 90)).flat();
  expect(fitWeights([large, setWhere('event', 50)]).event).toBeCloseTo(Math.log(7 / 3), 1);
});

test('scores a set under any weights', () => {
  expect(scoresUnder(setWhere('event', 90), WEIGHTS)).toEqual([1, 0.95]);
  expect(scoresUnder(setWhere('event', 90), { ...WEIGHTS, event: -1 })).toEqual([1, 0.55]);
});

test('bad input names its cause', async () => {
  expect(() => parseHeld(['evnt=1'])).toThrow('no weight called "evnt"');
  expect(() => parseHeld(['event='])).toThrow('Give "event" a number');
  await expect(readSignals(fileURLToPath(import.meta.url))).rejects.toThrow(/fit\.test\.ts cannot be read/);
});
