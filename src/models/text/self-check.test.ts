import { expect, it } from 'vitest';
import { isWithinRounding } from './self-check.ts';

const fifteen = (usual, ...others) => [...Array(15 - others.length).fill(usual), ...others];

it.each([
  ['one vector that a processor rounds badly', fifteen(0.996, 0.97), true],
  ['a kernel that is slightly wrong everywhere', fifteen(0.985), false],
  ['one sentence that is slightly wrong', fifteen(0.996, 0.97, 0.97, 0.97, 0.97, 0.97), false],
  ['one vector that is plainly wrong', fifteen(0.999, 0.94), false],
  ['NaN', fifteen(0.999, Number.NaN), false],
  ['no vectors', [], false],
])('judges %s', (_case, agreement, isAccepted) => {
  expect(isWithinRounding(agreement)).toBe(isAccepted);
});
