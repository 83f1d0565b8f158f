import { expect, it } from 'vitest';
import { excerptOf, openingOf } from './plain-text.ts';

it('drops Markdown’s punctuation and keeps the words', () => {
  expect(
    openingOf({
      text: '# A day\n\n- **Bold** and _soft_, [a link](https://example.com) ![](attachment:1)\n> said \\*twice\\*',
    }),
  ).toBe('A day Bold and soft, a link said *twice*');
});

it.each(['2 * 3 * 4', 'snake_case_name', '<b>not bold</b>', '#tag'])('leaves %s as typed', (text) => {
  expect(openingOf({ text })).toBe(text);
});

it('marks by offsets into the Markdown, and shows that the passage is a part', () => {
  const text = 'Before. We saw **three seals** today. After.';
  const mark = { start: text.indexOf('seals'), end: text.indexOf('** today') };
  expect(excerptOf({ text }, { start: 8, end: text.indexOf(' After') }, [mark])).toEqual([
    { text: '… We saw three ', mark: null },
    { text: 'seals', mark },
    { text: ' today. …', mark: null },
  ]);
});

it('shows the marked part of an enormous passage', () => {
  const text = `${'word '.repeat(100_000)}needle ${'word '.repeat(100_000)}`;
  const pieces = excerptOf({ text }, { start: 0, end: text.length }, [{ start: 500_000, end: 500_006 }]);
  expect(pieces.find(({ mark }) => mark)?.text).toBe('needle');
  expect(pieces.map((piece) => piece.text).join('').length).toBeLessThan(1000);
});

it('never cuts an emoji in half', () => {
  expect(openingOf({ text: `a${'🌊'.repeat(500)}` })).toMatch(/^a🌊+ …$/u);
});

it.each(['2*3*4', '# of people?', '>:(', 'f**k and s**t', '- 5 degrees'])('leaves plain %s alone', (text) => {
  expect(openingOf({ text: `${text} ![](attachment:a1)`, markup: 'plain' })).toBe(text);
});

it('shows no half of a link to a photo', () => {
  const [piece] = excerptOf({ text: 'Heron ![](attachment:a1)' }, { start: 0, end: 'Heron ![]'.length });
  expect(piece?.text).not.toContain('!');
});
