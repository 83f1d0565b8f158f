import type { Signal } from '../types.ts';

/** Every weight of the ranking. One point of score makes a memory about e times as likely to be the one. */
export const WEIGHTS = {
  /** For each standard deviation of the frozen cosine. */
  frozen: 0.55,
  /** The gated branches beside the frozen cosine: the Axis-LoRA paper's own factor. */
  branches: 0.25,
  /** For each standard deviation of the NEAR residual's cosine. */
  near: 0.45,
  /** Token evidence in the best passage, then what the memory's other passages add to it. */
  passageTokens: 22,
  memoryTokens: 12,
  /** BM25, which is about 1 for a full match. */
  keywords: 0.5,
  /** BM25 where it stands in for vectors or tokens that are not there, or not yet read. */
  keywordsAlone: 3,
  /** For holding all of a query that is only a word or a name. */
  exact: 10,
  /** For holding the query with other accents or inside longer words, where another memory has it as typed. */
  loose: -5,
  /** For naming a person of the query. */
  person: 2,
  date: 8,
  /** For speaking of a date, when the query asks when. */
  mentionsDate: 2,
  /** Token evidence that the two messages on either side add. */
  conversationTokens: 15,
  /** The share of a question's similarity that goes to the reply. */
  reply: 0.5,
  /** For a message that asks rather than tells. */
  question: -0.5,
  /** The share of a good entry's lead that goes to the days around it. */
  nearbyDays: 0.5,
  /** For each e-fold in passages: a long memory has more chances to match by luck. */
  length: -0.5,
};
export type Weights = typeof WEIGHTS;

/** Related memories: an axis's branch, and sharing its dates, people or places, beside the frozen cosine. */
export const RELATED_WEIGHTS = { branch: 0.5, overlap: 10 };

const WEIGHTS_OF: Record<Signal, (keyof Weights)[]> = {
  axis: ['branches'],
  tokens: ['passageTokens', 'memoryTokens', 'conversationTokens'],
  near: ['near'],
  keywords: ['keywords', 'keywordsAlone', 'exact', 'loose', 'person'],
  dates: ['date', 'mentionsDate'],
  neighbours: ['conversationTokens', 'reply', 'question', 'nearbyDays'],
};

export function weightsWithout(signals: Iterable<Signal>): Weights {
  const weights = { ...WEIGHTS };
  for (const signal of signals) for (const name of WEIGHTS_OF[signal]) weights[name] = 0;
  return weights;
}
