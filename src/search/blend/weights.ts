import { mapValues } from 'es-toolkit';
import type { Weights } from '../rank/weights.ts';

/** Where the multilingual model's signals are worth more or less than the English one's. */
export const MULTILINGUAL: Partial<Weights> = {};

export const MERGE = {
  /** How much of the difference between the two models is put down to their scales. */
  gap: 1,
  /** Points against an entry that is not in the query's language. */
  otherLanguage: 1,
};

/** A signal that is switched off stays so. */
export function multilingualWeights(weights: Weights): Weights {
  return mapValues(weights, (weight, name) => (weight === 0 ? 0 : (MULTILINGUAL[name] ?? weight)));
}
