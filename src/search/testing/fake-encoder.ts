import { createHash } from 'node:crypto';
import { CALIBRATION } from '../../../tools/model/base-model.ts';
import { type Encoder, VECTOR_COUNT } from '../../diary/encoding.ts';
import { wordsOf } from '../../language/words.ts';
import { addScaled, unit } from '../index/vectors/vector-math.ts';

/** A bag of words with e5's narrow range of cosines. Words that `synonyms` maps to one word mean the same. */
export function fakeEncoder({
  modelId = 'fake',
  batchSize = 2,
  dimensions = 384,
  synonyms = {} as Record<string, string>,
} = {}) {
  const digestOf = (word: string) => createHash('sha384').update(word).digest();
  const bitsOf = (word: string) => Buffer.alloc(dimensions / 8, digestOf(word));
  const stateOf = (word: string, bits = bitsOf(word)) =>
    unit(Float32Array.from({ length: dimensions }, (_, at) => ((bits[at >> 3]! >> (at % 8)) & 1 ? 1 : -1)));
  const encode = (text: string) => {
    const words = wordsOf(text);
    const meanings = words.map(({ folded }) =>
      Object.hasOwn(synonyms, folded) ? synonyms[folded]! : folded,
    );
    const bag = meanings.reduce(
      (sum, word) => addScaled(sum, stateOf(word), 1),
      new Float32Array(dimensions),
    );
    const vector = unit(addScaled(unit(bag), stateOf(' shared'), 1.85));
    const vectors = new Float32Array(VECTOR_COUNT * dimensions);
    for (let at = 0; at < VECTOR_COUNT; at++) vectors.set(vector, at * dimensions);
    return { meanings, vectors, tokens: words.map(({ start, end }, id) => ({ id, start, end })) };
  };
  const embedded: string[] = [];
  const encoder: Encoder = {
    modelId,
    batchSize,
    calibration: CALIBRATION,
    encodePassages: async (texts) =>
      texts.map((text) => {
        embedded.push(text);
        const { meanings, ...encoding } = encode(text);
        return { ...encoding, tokenBits: new Uint8Array(Buffer.concat(meanings.map(bitsOf))) };
      }),
    async encodeQuery(text) {
      const { meanings, ...encoding } = encode(text);
      const tokenStates = Float32Array.from(meanings.flatMap((word) => [...stateOf(word)]));
      return { ...encoding, tokenStates, gate: Float32Array.of(0, 0, 0, 1) };
    },
  };
  return { ...encoder, embedded };
}
