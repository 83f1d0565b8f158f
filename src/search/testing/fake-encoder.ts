import { createHash } from 'node:crypto';
import { DIMENSIONS, type Encoder, TOKEN_BYTES, VECTOR_COUNT } from '../../memory/encoding.ts';
import { wordsOf } from '../keywords/words.ts';
import { addScaled, unit } from '../vectors/vector-math.ts';

const bitsOf = (word: string) => createHash('sha384').update(word).digest();

function stateOf(word: string) {
  const bits = bitsOf(word);
  return unit(
    Float32Array.from({ length: DIMENSIONS }, (_, at) => ((bits[at >> 3]! >> (at % 8)) & 1 ? 1 : -1)),
  );
}

/** A bag of words with e5's narrow range of cosines. Words that `synonyms` maps to one word mean the same. */
export function fakeEncoder({
  modelId = 'fake',
  batchSize = 2,
  synonyms = {} as Record<string, string>,
} = {}) {
  const encode = (text: string) => {
    const words = wordsOf(text);
    const meanings = words.map(({ folded }) =>
      Object.hasOwn(synonyms, folded) ? synonyms[folded]! : folded,
    );
    const bag = meanings.reduce(
      (sum, word) => addScaled(sum, stateOf(word), 1),
      new Float32Array(DIMENSIONS),
    );
    const vector = unit(addScaled(unit(bag), stateOf(' shared'), 1.85));
    const vectors = new Float32Array(VECTOR_COUNT * DIMENSIONS);
    for (let at = 0; at < VECTOR_COUNT; at++) vectors.set(vector, at * DIMENSIONS);
    return { meanings, vectors, tokens: words.map(({ start, end }, id) => ({ id, start, end })) };
  };
  const embedded: string[] = [];
  const encoder: Encoder = {
    modelId,
    batchSize,
    encodePassages: async (texts) =>
      texts.map((text) => {
        embedded.push(text);
        const { meanings, ...encoding } = encode(text);
        const tokenBits = new Uint8Array(meanings.length * TOKEN_BYTES);
        meanings.forEach((word, at) => tokenBits.set(bitsOf(word), at * TOKEN_BYTES));
        return { ...encoding, tokenBits };
      }),
    async encodeQuery(text) {
      const { meanings, ...encoding } = encode(text);
      const tokenStates = Float32Array.from(meanings.flatMap((word) => [...stateOf(word)]));
      return { ...encoding, tokenStates, gate: Float32Array.of(0, 0, 0, 1) };
    },
  };
  return { ...encoder, embedded };
}
