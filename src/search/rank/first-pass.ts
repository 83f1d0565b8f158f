import { type Layout, slotsOf } from '../index/layout.ts';
import { type KeywordScores, scoreKeywords } from '../keywords/bm25.ts';
import { vectorAt } from '../vectors/vector-math.ts';
import type { Corpus } from './corpus.ts';
import { scoreDates } from './dates.ts';
import type { Query } from './query.ts';
import { type Similarity, type Spread, similarityTo } from './similarity.ts';
import type { Weights } from './weights.ts';

/** What the encoder gives for unrelated texts. */
const USUAL_COSINE: Spread = { mean: 0.77, deviation: 0.02 };
const USUAL_RESIDUAL: Spread = { mean: 0, deviation: 0.03 };

/** The signals that are held in memory, for the whole diary. */
export interface FirstPass {
  slots: Int32Array;
  frozen: Similarity | null;
  near: (Similarity & { residual: Float32Array }) | null;
  keywords: KeywordScores;
  dates: Float32Array | null;
  /** By passage. */
  passageScores: Float32Array;
  /** By memory: the score of its best passage. */
  bestScores: Float32Array;
  /** By memory: its best passage and its own signals, without its neighbours. */
  ownScores: Float32Array;
}

function scanVectors(corpus: Corpus, query: Query, slots: Int32Array): Pick<FirstPass, 'frozen' | 'near'> {
  if (!query.encoding) return { frozen: null, near: null };
  const { bank } = corpus.vectors;
  const vector = vectorAt(query.encoding.vectors, 0);
  const frozen = similarityTo(vector, bank, slots, USUAL_COSINE);
  if (query.without.has('near') || corpus.near.isEmpty) return { frozen, near: null };
  const residual = corpus.near.queryResidual(vector);
  return { frozen, near: { residual, ...similarityTo(residual, bank, slots, USUAL_RESIDUAL) } };
}

function addWeighted(target: Float32Array, values: Float32Array, weight: number): void {
  for (let at = 0; at < target.length; at++) (target[at] as number) += weight * (values[at] as number);
}

function bestOfEach({ firstPassages, records }: Layout, passageScores: Float32Array): Float32Array {
  const best = new Float32Array(records.length);
  for (let memory = 0, passage = 0; memory < best.length; memory++) {
    let score = -Infinity;
    for (; passage < (firstPassages[memory + 1] as number); passage++) {
      score = Math.max(score, passageScores[passage] as number);
    }
    best[memory] = score;
  }
  return best;
}

export function firstPass(corpus: Corpus, query: Query, weights: Weights): FirstPass {
  const { layout } = corpus.catalogue;
  const slots = slotsOf(layout);
  const { frozen, near } = scanVectors(corpus, query, slots);
  const keywords = scoreKeywords(layout, query.terms);
  const { when } = query.reading;
  const dates = when && !query.without.has('dates') ? scoreDates(layout, when) : null;

  const passageScores = new Float32Array(slots.length);
  for (let passage = 0; passage < slots.length; passage++) {
    const isCompared = frozen !== null && (slots[passage] as number) >= 0;
    const weight = isCompared ? weights.passageKeywords : weights.unembeddedKeywords;
    passageScores[passage] = weight * (keywords.passages[passage] as number);
  }
  if (frozen)
    addWeighted(passageScores, frozen.standard, near ? weights.frozen : weights.frozen + weights.near);
  if (near) addWeighted(passageScores, near.standard, weights.near);

  const bestScores = bestOfEach(layout, passageScores);
  const ownScores = bestScores.slice();
  addWeighted(ownScores, keywords.memories, weights.memoryKeywords);
  if (dates) addWeighted(ownScores, dates, weights.date);
  return { slots, frozen, near, keywords, dates, passageScores, bestScores, ownScores };
}
