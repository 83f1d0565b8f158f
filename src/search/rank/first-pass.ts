import { AXES } from '../../diary/encoding.ts';
import { type Layout, slotsOf } from '../index/layout.ts';
import { vectorAt } from '../index/vectors/vector-math.ts';
import type { Corpus } from './corpus.ts';
import type { Query } from './query.ts';
import { type Similarity, scanBlend, similarityTo, type Weighted } from './similarity.ts';

/** The signals that need no reading from disk, for the whole diary. */
export interface FirstPass extends Pick<Query, 'keywords' | 'dates'> {
  slots: Int32Array;
  frozen: Similarity | null;
  /** The same object as `frozen`, which then takes its weight too, until the diary has NEAR references. */
  near: Similarity | null;
  /** By passage: a rough score, in which keywords stand in for token evidence, and again for a missing vector. */
  passageScores: Float32Array;
  /** By memory: the passage with the highest of those. */
  bestPassages: Int32Array;
}

function similaritiesOf(corpus: Corpus, query: Query, slots: Int32Array): Pick<FirstPass, 'frozen' | 'near'> {
  if (!query.encoding) return { frozen: null, near: null };
  const { bank } = corpus.vectors;
  const { unrelated } = query.encoding.calibration;
  const vector = vectorAt(query.encoding.vectors, 0);
  const frozen = similarityTo(vector, bank, slots, unrelated.query);
  if (query.weights.near === 0 || corpus.near.isEmpty) return { frozen, near: frozen };
  return { frozen, near: similarityTo(corpus.near.queryResidual(vector), bank, slots, unrelated.residual) };
}

/** Only the frozen vectors are in memory. The event branch lies near enough to them to search them for candidates. */
function eventSimilarity({ vectors }: Corpus, { encoding, weights }: Query, slots: Int32Array): Weighted[] {
  if (!encoding || weights.event === 0) return [];
  const vector = vectorAt(encoding.vectors, 1 + AXES.indexOf('event'));
  return [[similarityTo(vector, vectors.bank, slots, encoding.calibration.unrelated.query), weights.event]];
}

function bestOfEach({ firstPassages, records }: Layout, scores: Float32Array): Int32Array {
  const best = firstPassages.slice(0, records.length);
  for (let memory = 0; memory < best.length; memory++) {
    const end = firstPassages[memory + 1] as number;
    for (let passage = (best[memory] as number) + 1; passage < end; passage++) {
      if ((scores[passage] as number) > (scores[best[memory] as number] as number)) best[memory] = passage;
    }
  }
  return best;
}

export function firstPass(corpus: Corpus, query: Query): FirstPass {
  const { layout } = corpus.catalogue;
  const { weights, keywords, dates } = query;
  const slots = slotsOf(layout, corpus.pack);
  const { frozen, near } = similaritiesOf(corpus, query, slots);

  const passageScores =
    frozen && near
      ? scanBlend(
          [[frozen, weights.frozen], [near, weights.near], ...eventSimilarity(corpus, query, slots)],
          corpus.vectors.bank,
          slots,
        )
      : new Float32Array(slots.length);
  for (let passage = 0; passage < slots.length; passage++) {
    const standIns = frozen && slots[passage] !== -1 ? 1 : 2;
    (passageScores[passage] as number) +=
      standIns * weights.keywordsAlone * (keywords.passages[passage] as number);
  }
  return {
    slots,
    frozen,
    near,
    keywords,
    dates,
    passageScores,
    bestPassages: bestOfEach(layout, passageScores),
  };
}
