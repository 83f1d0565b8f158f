import type { Signal } from '../types.ts';

/** Every weight of the ranking. The unit is one standard deviation of the query's cosine over the diary. */
export const WEIGHTS = {
  frozen: 0.7,
  branches: 0.25,
  near: 0.3,
  passageTokens: 8,
  memoryTokens: 3,
  passageKeywords: 0.5,
  memoryKeywords: 1.5,
  unembeddedKeywords: 6,
  date: 6,
  messageBefore: 0.25,
  messageAfter: 0.125,
};
export type Weights = typeof WEIGHTS;

export const DEPTH = { passages: 100, memories: 200 };

const WEIGHTS_OF: Record<Signal, (keyof Weights)[]> = {
  axis: ['branches'],
  tokens: ['passageTokens', 'memoryTokens'],
  near: [],
  keywords: ['passageKeywords', 'memoryKeywords', 'unembeddedKeywords'],
  dates: ['date'],
  neighbours: ['messageBefore', 'messageAfter'],
};

export function weightsWithout(signals: Iterable<Signal>): Weights {
  const weights = { ...WEIGHTS };
  for (const signal of signals) for (const name of WEIGHTS_OF[signal]) weights[name] = 0;
  return weights;
}

/** Related memories: an axis's branch, and sharing its dates, people or places, against the frozen cosine. */
export const RELATED_WEIGHTS = { branch: 2, overlap: 10 };
