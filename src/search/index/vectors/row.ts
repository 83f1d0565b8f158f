import { AXES, type EmbeddingPack, type PassageEncoding, VECTOR_COUNT } from '../../../diary/encoding.ts';
import type { Passage } from '../../../diary/passages.ts';
import type { Language } from '../../../language/language.ts';
import { isEncodable, wordsOf } from '../../../language/words.ts';
import { packBlock, unpackBlock } from '../storage/block.ts';
import { INT8_LIMIT, quantize } from './quantize.ts';
import { vectorAt } from './vector-math.ts';

/** With the branches and the frozen vector, this keeps even the densest passage near 5 KB. */
const MAX_TOKENS = 60;

/** What is read from disk for a passage only once it is a candidate. */
export interface Row {
  /** An int8 vector for each axis, and the value of one step in each. */
  branches: Int8Array;
  branchSteps: Float32Array;
  /** For each kept token, the start and end of its word in the passage; negative in the header. */
  tokenSpans: Int16Array;
  tokenBits: Uint8Array;
}

/** The tokens that can be evidence, each with its word: not the date, punctuation or stop words. */
function contentTokens(
  passage: Passage,
  { tokens }: PassageEncoding,
  language: Language,
  pack: EmbeddingPack,
): { token: number; span: number[] }[] {
  const words = wordsOf(passage.input).filter(
    ({ folded, start }) =>
      start >= passage.dateLength && !language.isStopWord(folded) && isEncodable(folded, pack),
  );
  const kept = tokens.flatMap(({ start }, token) => {
    const word = words.find(({ end }) => end > start);
    if (!word || word.start > start) return [];
    return { token, span: [word.start - passage.leadLength, word.end - passage.leadLength] };
  });
  return kept.slice(0, MAX_TOKENS);
}

export function createRow(
  passage: Passage,
  encoding: PassageEncoding,
  language: Language,
  pack: EmbeddingPack = 'text',
): Row {
  const dimensions = encoding.vectors.length / VECTOR_COUNT;
  const tokenBytes = dimensions / 8;
  const branches = new Int8Array(AXES.length * dimensions);
  const branchSteps = Float32Array.from(AXES, (_, axis) =>
    quantize(vectorAt(encoding.vectors, axis + 1), branches.subarray(axis * dimensions), INT8_LIMIT),
  );
  const kept = contentTokens(passage, encoding, language, pack);
  const tokenBits = new Uint8Array(kept.length * tokenBytes);
  kept.forEach(({ token }, index) => {
    tokenBits.set(
      encoding.tokenBits.subarray(token * tokenBytes, (token + 1) * tokenBytes),
      index * tokenBytes,
    );
  });
  return { branches, branchSteps, tokenSpans: Int16Array.from(kept.flatMap(({ span }) => span)), tokenBits };
}

export function packRow({ branches, branchSteps, tokenSpans, tokenBits }: Row): Uint8Array {
  return packBlock(null, [branches, branchSteps, tokenSpans, tokenBits]);
}

export function unpackRow(bytes: Uint8Array | undefined): Row {
  const block = unpackBlock(bytes);
  return {
    branches: block.next(Int8Array),
    branchSteps: block.next(Float32Array),
    tokenSpans: block.next(Int16Array),
    tokenBits: block.next(Uint8Array),
  };
}
