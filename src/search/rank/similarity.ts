import type { Spread } from '../../diary/encoding.ts';
import type { VectorBank } from '../index/vectors/vector-bank.ts';
import { addScaled } from '../index/vectors/vector-math.ts';

/** Enough passages to know the diary's deviation to about 2%. */
const SAMPLE_PASSAGES = 1024;
/** A diary of three entries says little about what is usual, so it is padded with this many usual ones. */
const PRIOR_COUNT = 4;

/** One vector against a diary's passages, with the mean and deviation of its cosines to them. */
export interface Similarity extends Spread {
  vector: Float32Array;
  /** For a passage that has a vector: its cosine, in deviations from the mean. */
  of(passage: number): number;
}

export type Weighted = [Similarity, weight: number];

/** The slots of passages from all over the diary. */
function sampleOf(slots: Int32Array): Int32Array {
  const sample = new Int32Array(Math.min(SAMPLE_PASSAGES, slots.length));
  let count = 0;
  for (let at = 0; at < sample.length; at++) {
    const slot = slots[Math.floor((at * slots.length) / sample.length)] as number;
    if (slot >= 0) sample[count++] = slot;
  }
  // Early in indexing, an even sample would miss the few passages that have vectors.
  const isThin = count < sample.length && count < SAMPLE_PASSAGES / 8;
  return isThin ? sampleOf(slots.filter((slot) => slot >= 0)) : sample.subarray(0, count);
}

export function similarityTo(
  vector: Float32Array,
  bank: VectorBank,
  slots: Int32Array,
  prior: Spread,
): Similarity {
  const sample = sampleOf(slots);
  const cosineOf = bank.productsWith(vector);
  let sum = PRIOR_COUNT * prior.mean;
  let squares = PRIOR_COUNT * (prior.mean ** 2 + prior.deviation ** 2);
  for (let at = 0; at < sample.length; at++) {
    const cosine = cosineOf(sample[at] as number);
    sum += cosine;
    squares += cosine * cosine;
  }
  const count = PRIOR_COUNT + sample.length;
  const mean = sum / count;
  const deviation = Math.sqrt(squares / count - mean ** 2);
  return {
    vector,
    mean,
    deviation,
    of: (passage) => (cosineOf(slots[passage] as number) - mean) / deviation,
  };
}

/** By passage: a weighted sum of similarities, from a single scan. Zero for a passage without a vector. */
export function scanBlend(parts: Weighted[], bank: VectorBank, slots: Int32Array): Float32Array {
  const blend = new Float32Array(bank.dimensions);
  let offset = 0;
  for (const [{ vector, mean, deviation }, weight] of parts) {
    addScaled(blend, vector, weight / deviation);
    offset += (mean * weight) / deviation;
  }
  const products = bank.scan(blend);
  const scores = new Float32Array(slots.length);
  for (let passage = 0; passage < slots.length; passage++) {
    const slot = slots[passage] as number;
    if (slot >= 0) scores[passage] = (products[slot] as number) - offset;
  }
  return scores;
}
