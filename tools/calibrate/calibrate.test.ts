import { expect, test } from 'vitest';
import { CUES } from '../../src/diary/reader.ts';
import { fit } from './logistic.ts';
import { goodFrom, sureFrom } from './thresholds.ts';

const NO_CUES = Object.fromEntries(CUES.map((cue) => [cue, 0]));

test('the fit weighs a cue that tells, and never turns one round', () => {
  const examples = Array.from({ length: 40 }, (_, at) => {
    const isTrue = at % 2 === 0;
    return { isTrue, cues: { ...NO_CUES, support: isTrue ? 6 : 4, unreal: Number(isTrue) } };
  });
  const { weights, bias } = fit(examples);
  expect(weights.unreal).toBe(0);
  expect(bias + weights.support * 6).toBeGreaterThan(1);
  expect(bias + weights.support * 4).toBeLessThan(-1);
});

test('thresholds lie under most of what happened, and above the wrong answers', () => {
  const present = [-3, ...Array(19).fill(2)];
  expect(goodFrom(present, [-2])).toBeCloseTo(1.3, 0);
  expect(goodFrom(present, [2])).toBeGreaterThan(2);
  const answers = [0.2, 1, 3, 4].map((odds) => ({ odds, isRight: odds > 1 }));
  expect(sureFrom(answers)).toBeGreaterThan(1);
  expect(sureFrom(answers)).toBeLessThan(1.2);
});
