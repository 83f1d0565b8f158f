import type { VectorBank } from '../vectors/vector-bank.ts';

/** A diary of three entries says little about what is usual, so it is padded with this many usual ones. */
const PRIOR_COUNT = 4;

export interface Spread {
  mean: number;
  deviation: number;
}

/** One query vector against every passage. */
export interface Similarity extends Spread {
  /** By passage, in deviations from the mean; 0 for a passage without a vector. */
  standard: Float32Array;
}

export function similarityTo(
  query: Float32Array,
  bank: VectorBank,
  slots: Int32Array,
  prior: Spread,
): Similarity {
  const cosines = bank.scan(query);
  const standard = new Float32Array(slots.length);
  let count = PRIOR_COUNT;
  let sum = PRIOR_COUNT * prior.mean;
  let squares = PRIOR_COUNT * (prior.mean ** 2 + prior.deviation ** 2);
  for (let passage = 0; passage < slots.length; passage++) {
    const slot = slots[passage] as number;
    if (slot < 0) continue;
    const cosine = cosines[slot] as number;
    count += 1;
    sum += cosine;
    squares += cosine * cosine;
  }
  const mean = sum / count;
  const deviation = Math.sqrt(squares / count - mean ** 2);
  for (let passage = 0; passage < slots.length; passage++) {
    const slot = slots[passage] as number;
    if (slot >= 0) standard[passage] = ((cosines[slot] as number) - mean) / deviation;
  }
  return { mean, deviation, standard };
}
