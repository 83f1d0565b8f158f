import { expect, it } from 'vitest';
import { belongsToInputMethod } from './input-method.ts';

it.each([
  ['Chromium ends a composition', { isComposing: true, keyCode: 229 }, true],
  ['Safari ends a composition', { isComposing: false, keyCode: 229 }, true],
  ['it is only Enter', { isComposing: false, keyCode: 13 }, false],
])('knows when %s', (_, event, expected) => {
  expect(belongsToInputMethod(event)).toBe(expected);
});
