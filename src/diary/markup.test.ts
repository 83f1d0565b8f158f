import { expect, it } from 'vitest';
import { DEEPEST_NESTING, isPastLimits, LONGEST_MARKDOWN_CHARS, MOST_SIGNS_IN_PARAGRAPH } from './markup.ts';

it.each([
  ['length', LONGEST_MARKDOWN_CHARS, (count: number) => 'a'.repeat(count)],
  ['quotes', DEEPEST_NESTING, (count: number) => `${'>'.repeat(count)} a`],
  ['lists', DEEPEST_NESTING, (count: number) => `Hi\r\n${'1. '.repeat(count)}a`],
  ['indented lists', DEEPEST_NESTING, (count: number) => `${'\t'.repeat(count - 1)}- a`],
  ['signs', MOST_SIGNS_IN_PARAGRAPH, (count: number) => '*a\n'.repeat(count)],
])('limits %s', (_, limit, make) => {
  expect([isPastLimits(make(limit)), isPastLimits(make(limit + 1))]).toEqual([false, true]);
});

it('lets long lists, tables, many paragraphs and drawn lines through', () => {
  const texts = [
    '- [a](b) **c**\n',
    '| **a** |\n',
    '*a* b\n\n',
    `${'- '.repeat(40)}\n`,
    `${'*'.repeat(80)}\n`,
  ];
  expect(texts.filter((text) => isPastLimits(text.repeat(1000)))).toEqual([]);
  expect(isPastLimits('- '.repeat(5000))).toBe(true);
});
