import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { UnigramTokenizer } from './unigram.ts';

const SPECIAL = ['<s>', '<pad>', '</s>', '<unk>'];
const PIECES = '▁ ▁a a b ab ▁ab bab c ▁caf é fi ガ イ 東 京 東京 한 🎂 < s > 1 2 12'.split(' ');
const definition = {
  added_tokens: [],
  normalizer: { type: 'Precompiled', precompiled_charsmap: '' },
  pre_tokenizer: {
    type: 'Sequence',
    pretokenizers: [
      { type: 'WhitespaceSplit' },
      { type: 'Metaspace', replacement: '▁', add_prefix_space: true },
    ],
  },
  post_processor: null,
  decoder: null,
  model: {
    type: 'Unigram',
    unk_id: 3,
    vocab: [
      ...SPECIAL.map((piece) => [piece, 0]),
      ...PIECES.map((piece, at) => [piece, -3 - Math.sqrt(at + 2)]),
    ],
  },
};
const tokenizer = new UnigramTokenizer(definition, 256);
const pieces = (text) => tokenizer.tokenize('', text).tokens.map(({ start, end }) => text.slice(start, end));

it.each([
  ['ab  cafe\u0301', ['ab', 'caf', 'e\u0301']],
  ['東京ｶﾞｲ１２', ['', '東京', 'ｶﾞ', 'ｲ', '１２']],
  ['a\u1112\u1161\u11ab🎂𓀀𓀁b', ['a', '\u1112\u1161\u11ab', '🎂', '𓀀𓀁', 'b']],
  ['a<s>', ['a', '<', 's', '>']],
  [' \n', []],
])('finds where the pieces of %j lie', (text, expected) => {
  expect(pieces(text)).toEqual(expected);
});

it('gives the ids that the library gives for a word', () => {
  const library = new Tokenizer(definition, {});
  const unit = fc.constantFrom(...Array.from('aabbcéﬁ東京ｶﾞ🎂1２z𓀀'));
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1, maxLength: 20 }), (text) => {
      const [own, theirs] = [tokenizer.tokenize('', text).ids.slice(1, -1), library.encode(text).ids];
      // Two cuttings can have the same pieces in another order.
      expect(own.toSorted((a, b) => a - b)).toEqual(theirs.map((id) => id ?? 3).toSorted((a, b) => a - b));
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('stops at the model’s limit, and still closes the sequence', () => {
  const { ids } = tokenizer.tokenize('', '東'.repeat(1_000_000));
  expect([ids.length, ids[0], ids.at(-1)]).toEqual([256, 0, 2]);
});
