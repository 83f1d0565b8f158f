import { AXES } from '../../diary/encoding.ts';
import type { Signal } from '../types.ts';

/** From `npm run fit`, rounded. One point of score makes a memory about e times as likely to be the one. */
export const FITTED_WEIGHTS = {
  /** For each standard deviation of the frozen cosine, and of the NEAR residual's. */
  frozen: 0.75,
  near: 0.4,
  /** For each standard deviation of a branch's cosine among the candidates. The gate scales the first three. */
  time: 0.8,
  place: 0.1,
  person: 0.2,
  event: 0.4,
  /** Token evidence in the best passage and the two beside it, then what the rest of the memory adds. */
  passageTokens: 19,
  memoryTokens: 9.5,
  /** For having a person or a place of the query, times the name's rarity. */
  names: 0.6,
  date: 7.5,
  /** For speaking of a date, when the query asks when. */
  mentionsDate: 1.5,
  /** Token evidence that the two messages on either side add. */
  conversationTokens: 19.5,
  /** The share of a question's similarity that goes to the reply. */
  reply: 0.6,
  /** For a message that asks rather than tells. */
  question: -0.75,
  /** The share of a good entry's lead that goes to the days around it. */
  nearbyDays: 0.55,
  /** For each e-fold in passages: a long memory has more chances to match by luck. */
  length: -0.5,
};

/** The rest are for what the labelled queries seldom try: exact words, and a diary that has no vectors yet. */
export const WEIGHTS = {
  ...FITTED_WEIGHTS,
  /** BM25, which is about 1 for a full match. */
  keywords: 0.25,
  /** BM25 where it stands in for vectors or tokens that are not there, or not yet read. */
  keywordsAlone: 3,
  /** For holding all of a query that is only a word or a name. */
  exact: 10,
  /** For holding the query with other accents or inside longer words, where another memory has it as typed. */
  loose: -5,
};
export type Weights = typeof WEIGHTS;

/** Those of the cosines between whole vectors. */
const VECTOR_WEIGHTS = ['frozen', 'near', ...AXES] as const;

/** What was measured of a memory: a value for each weight. */
export type Measures = Record<keyof Weights, number>;

/** Related memories: an axis's branch, and sharing its dates, people or places, beside the frozen cosine. */
export const RELATED_WEIGHTS = { branch: 0.5, overlap: 10 };

const WEIGHTS_OF: Record<Signal, readonly (keyof Weights)[]> = {
  axis: AXES,
  tokens: ['passageTokens', 'memoryTokens', 'conversationTokens'],
  near: ['near'],
  keywords: ['keywords', 'keywordsAlone', 'exact', 'loose', 'names'],
  dates: ['date', 'mentionsDate'],
  neighbours: ['conversationTokens', 'reply', 'question', 'nearbyDays'],
};

export function weightsWithout(signals: readonly Signal[]): Weights {
  const weights = { ...WEIGHTS };
  for (const signal of signals) for (const name of WEIGHTS_OF[signal]) weights[name] = 0;
  return weights;
}

export function withVectorsScaled(weights: Weights, factor: number): Weights {
  const scaled = { ...weights };
  for (const name of VECTOR_WEIGHTS) scaled[name] *= factor;
  return scaled;
}
