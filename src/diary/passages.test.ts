import fc from 'fast-check';
import { expect, test } from 'vitest';
import { language as english } from '../language/en/language.ts';
import { createMemory } from './memory.ts';
import { cutPassages, passagesOf } from './passages.ts';

const cut = (text: string) => cutPassages(text, english).map(({ start, end }) => text.slice(start, end));
const sentence = (words: number) => `${'word '.repeat(words - 1)}end.`;

test('keeps sentences whole, up to 60 words a passage', () => {
  const [short, long] = [sentence(25), `Ask Dr. Lee ${sentence(12)}`];
  expect(cut(`${short} ${short} ${long}`)).toEqual([`${short} ${short}`, long]);
});

test('starts a passage at a paragraph, unless that would leave a scrap', () => {
  expect(cut(`${sentence(20)}\n\n${sentence(5)}`)).toHaveLength(2);
  expect(cut('Shopping\n- milk\n- eggs')).toHaveLength(1);
});

test('cuts an overlong sentence into even parts', () => {
  expect(cut(sentence(62)).map((passage) => passage.split(' ').length)).toEqual([31, 31]);
});

test.each([
  ['one word', 'a'.repeat(1_000_000)],
  ['full stops', '.'.repeat(1_000_000)],
  ['spaces', `a${' '.repeat(1_000_000)}b`],
  ['Chinese', '今天天气很好。'.repeat(150_000)],
])('a million characters of %s become passages of bounded length', (_, text) => {
  const passages = cut(text);
  expect(passages.reduce((longest, { length }) => Math.max(longest, length), 0)).toBeLessThanOrEqual(480);
  expect(passages.join('') === text.replaceAll(' ', '')).toBe(true);
});

test('passages hold every visible character once, in order, and split no emoji', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('. ', '\n', ' ', '😀'.repeat(300), sentence(70)),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = pieces.join('');
    expect(cut(text).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    expect(cut(text).every((passage) => passage.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 3 });
});

test.each([
  [{ when: '2022-01-08T09:00', place: { name: 'Leeds' } }, '[8 January 2022, Leeds] Snow.'],
  [{ when: '2022-01', title: 'Cold' }, '[January 2022] Cold. Snow.'],
  [{ when: '2022', kind: 'message', author: 'Ana' }, '[2022] Ana: Snow.'],
  [{ author: 'Ana' }, 'Snow.'],
])('%j is embedded as %s', (fields, input) => {
  const [passage] = passagesOf(createMemory({ text: 'Snow.', ...fields }), english);
  expect(passage.input).toBe(input);
  expect(passage.input.slice(passage.leadLength)).toBe('Snow.');
});
