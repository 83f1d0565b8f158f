import { expect, it } from 'vitest';
import { bestSpan } from './best-span.ts';
import { spansOfPieces } from './finder.ts';

/** `marked` has the one token that an answer may lie in between bars. */
function widened(marked: string) {
  const text = marked.replaceAll('|', '');
  const tokens = [{ start: marked.indexOf('|'), end: marked.lastIndexOf('|') - 1 }];
  const span = bestSpan(text, { logits: [0, 0, 1, 1], tokens, firstToken: 1, longest: 5 });
  return span && text.slice(span.start, span.end);
}

it.each([
  ['a tar|pa|ulin tore', 'tarpaulin'],
  ['Mileage 128,|500|.', '128,500'],
  ['I |can|’t come', 'can’t'],
  ['|Priya|’s brother', 'Priya'],
  ['for| £8|5, cash', '£85'],
  ['|Zoe|\u0308 came', 'Zoe\u0308'],
  ['one| |two', null],
])('widens %s to whole words', (marked, expected) => {
  expect(widened(marked)).toBe(expected);
});

it('takes the best span that runs forwards and is short enough, with its lead over no answer', () => {
  const tokens = [0, 2, 4, 6].map((start) => ({ start, end: start + 1 }));
  const logits = [1, 1, 0, 4, 5, 0, 0, 2, 0, 3];
  expect(bestSpan('a b c d', { logits, tokens, firstToken: 1, longest: 2 })).toEqual({
    start: 2,
    end: 5,
    margin: 5,
  });
  expect(bestSpan('', { logits, tokens: [], firstToken: 1, longest: 2 })).toBeNull();
});

it('places byte-level pieces on whole characters', () => {
  const text = 'é🎉\n\ud800a';
  const pieces = [1, 3, 2, 4, 1].map((bytes) => 'x'.repeat(bytes));
  const covered = spansOfPieces(text, pieces).map(({ start, end }) => text.slice(start, end));
  expect(covered).toEqual(['é', 'é🎉', '🎉', '\n\ud800', 'a']);
});
