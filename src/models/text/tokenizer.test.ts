import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkoutModel } from '../../../tools/model/checkout.ts';
import { readJson } from '../manifest.ts';
import { OffsetTokenizer } from './tokenizer.ts';

const source = await checkoutModel();
const definition = await readJson<object>(source, source.manifest.tokenizer);
const tokenizer = new OffsetTokenizer(definition, 256);
const pieces = (text) =>
  tokenizer.tokenize('query: ', text).tokens.map(({ start, end }) => text.slice(start, end));

it.each([
  ['Whitby, 2022!', ['W', 'hit', 'by', ',', '202', '2', '!']],
  ['  two\n\nlines\t', ['two', 'lines']],
  ['Cafe\u0301 with Zoë', ['Cafe\u0301', 'with', 'Zoë']],
  ['İstanbul 🎂 cake', ['İstanbul', '🎂', 'cake']],
  ['sea\u00adside 東京', ['sea\u00adside', '東', '京']],
  ['', []],
])('finds where the pieces of %j lie', (text, expected) => {
  expect(pieces(text)).toEqual(expected);
});

it('reads the name of a special token as text', () => {
  expect(pieces('a [SEP] b')).toEqual(['a', '[', 'SEP', ']', 'b']);
});

it('gives the ids that the library gives for the whole text', () => {
  const library = new Tokenizer(definition, {});
  const unit = fc.constantFrom(...Array.from('abcdeinst ÉéßİZ.,#’-\n\u00a0\u200b\u0301東한🎂7'));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60 }), (text) => {
      expect(tokenizer.tokenize('passage: ', text).ids).toEqual(library.encode(`passage: ${text}`).ids);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('keeps spans in order and inside any text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 60 }), (text) => {
      const { ids, tokens, firstToken } = tokenizer.tokenize('query: ', text);
      expect(ids.slice(firstToken, -1)).toEqual(tokens.map((token) => token.id));
      for (const [at, { start, end }] of tokens.entries()) {
        expect(start).toBeGreaterThanOrEqual(tokens[at - 1]?.start ?? 0);
        expect(end).toBeGreaterThan(start);
        expect(end).toBeLessThanOrEqual(text.length);
      }
    }),
    { seed: 2, numRuns: 300 },
  );
});

it('stops at the model’s limit, and still closes the sequence', () => {
  const { ids } = tokenizer.tokenize('passage: ', 'rain, '.repeat(200_000));
  expect(ids).toHaveLength(256);
  expect(ids.at(-1)).toBe(tokenizer.tokenize('', '').ids.at(-1));
});
