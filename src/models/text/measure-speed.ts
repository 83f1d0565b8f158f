import type { Encoder } from '../../diary/encoding.ts';
import type { Speed } from '../status.ts';

const INDEXING_TRIAL_MS = 2000;
const QUERY_TRIALS = 9;

export const QUERY = 'the seaside with my parents last summer';
const SENTENCES = [
  'We took the early train to the coast and had the carriage to ourselves.',
  'The tide was a long way out, so we walked to the rocks before lunch.',
  'It came on to rain, and we sheltered in the lifeboat station with a flask of tea.',
  'Everyone slept on the way home.',
];

/** Passages of the lengths that a diary has, from one sentence to four. */
export function trialPassages(count: number): string[] {
  return Array.from({ length: count }, (_, index) => SENTENCES.slice(index % SENTENCES.length).join(' '));
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function measureSpeed({ batchSize }: { batchSize: number }, encoder: Encoder): Promise<Speed> {
  const passages = trialPassages(Math.max(batchSize, SENTENCES.length));
  // Not timed: the first runs compile shaders and hot code.
  await encoder.encodePassages(passages);
  let indexed = 0;
  let indexingMs = 0;
  while (indexingMs < INDEXING_TRIAL_MS) {
    indexingMs += await timeMs(() => encoder.encodePassages(passages));
    indexed += passages.length;
  }

  const queryTimes: number[] = [];
  for (let trial = 0; trial < QUERY_TRIALS; trial++)
    queryTimes.push(await timeMs(() => encoder.encodeQuery(QUERY)));
  return {
    passagesPerSecond: (1000 * indexed) / indexingMs,
    queryMs: queryTimes.toSorted((a, b) => a - b)[QUERY_TRIALS >> 1] ?? 0,
  };
}
