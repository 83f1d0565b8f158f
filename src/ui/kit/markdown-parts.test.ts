import { expect, it } from 'vitest';
import { PART_CHARS, splitIntoParts } from './markdown-parts.ts';

const partsOf = (text: string) => splitIntoParts(text).map(({ start, end }) => text.slice(start, end));

it('cuts a long text between paragraphs', () => {
  const text = 'One line.\nAnother line.\n\n'.repeat(2000);
  const parts = partsOf(text);
  expect(parts.length).toBeGreaterThan(1);
  expect(parts.every((part) => part.endsWith('\n\n'))).toBe(true);
  expect(parts.join('')).toBe(text);
});

it('cuts a text without spaces, between whole characters', () => {
  const text = `a${'🌊'.repeat(PART_CHARS)}`;
  const parts = partsOf(text);
  expect(parts.every((part) => part.length <= PART_CHARS && /^a?🌊+$/u.test(part))).toBe(true);
  expect(parts.join('')).toBe(text);
});
