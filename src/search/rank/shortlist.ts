import type { Layout } from '../index/layout.ts';
import { topK } from '../vectors/top-k.ts';
import { exactBonus } from './exact.ts';
import type { FirstPass } from './first-pass.ts';
import type { Query } from './query.ts';

/** Without vectors, a memory that shares no word with the query must be at least this near its date. */
const MIN_CLOSENESS = 0.05;

/** By memory: the first pass's score, or minus infinity where it cannot be a result. */
export function roughScores(layout: Layout, query: Query, first: FirstPass): Float32Array {
  const { weights, eligible, terms } = query;
  const { passageScores, bestPassages, keywords, dates } = first;
  const isOpen = first.frozen !== null || terms.length === 0;
  const exact = exactBonus(query);
  const scores = new Float32Array(eligible.length).fill(-Infinity);
  for (let memory = 0; memory < scores.length; memory++) {
    const coverage = keywords.coverage[memory] as number;
    const closeness = dates?.[memory] ?? 0;
    if (!eligible[memory] || !(isOpen || coverage > 0 || closeness > MIN_CLOSENESS)) continue;
    const before = layout.before[memory] as number;
    const question =
      before >= 0 && layout.records[before]?.endsInQuestion ? (bestPassages[before] as number) : -1;
    scores[memory] =
      (passageScores[bestPassages[memory] as number] as number) +
      weights.keywords * (keywords.memories[memory] as number) +
      weights.date * closeness +
      exact(coverage) +
      (question < 0 ? 0 : weights.reply * Math.max(0, passageScores[question] as number));
  }
  return scores;
}

/** The most promising memories, best first, and after them any of `required` that are not among them. */
export function shortlistOf(rough: Float32Array, length: number, required: number[]): number[] {
  return [...new Set([...topK(rough, length), ...required])];
}
