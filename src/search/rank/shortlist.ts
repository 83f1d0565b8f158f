import type { Catalogue } from '../index/catalogue.ts';
import { topK } from '../index/vectors/top-k.ts';
import { FULL_COVERAGE, isLookUp } from './exact.ts';
import type { FirstPass } from './first-pass.ts';
import { roughNames } from './names.ts';
import type { Query } from './query.ts';

/** Without vectors, a memory that shares no word with the query must be at least this near its date. */
const MIN_CLOSENESS = 0.05;

/** By memory: the first pass's score, or minus infinity where it cannot be a result. */
export function roughScores(catalogue: Catalogue, query: Query, first: FirstPass): Float32Array {
  const { layout } = catalogue;
  const { eligible, terms, weights } = query;
  const { keywords: keywordWeight, date: dateWeight, reply: replyWeight, names: namesWeight } = weights;
  const lengthWeight = query.encoding ? weights.length : 0;
  const { passageScores, bestPassages } = first;
  const { coverage, memories: bm25 } = first.keywords;
  const dates = first.dates ?? new Float32Array(eligible.length);
  const isOpen = first.frozen !== null || terms.length === 0;
  const exact = isLookUp(query) ? weights.exact : 0;
  const names = roughNames(catalogue, query);
  const scores = new Float32Array(eligible.length);
  for (let memory = 0; memory < scores.length; memory++) {
    const held = coverage[memory] as number;
    const closeness = dates[memory] as number;
    const question = layout.question[memory] as number;
    let score = passageScores[bestPassages[memory] as number] as number;
    score += keywordWeight * (bm25[memory] as number) + dateWeight * closeness;
    score += namesWeight * (names[memory] as number);
    const passageCount =
      (layout.firstPassages[memory + 1] as number) - (layout.firstPassages[memory] as number);
    if (passageCount > 1) score += lengthWeight * Math.log(passageCount);
    if (held >= FULL_COVERAGE) score += exact;
    if (question >= 0)
      score += replyWeight * Math.max(0, passageScores[bestPassages[question] as number] as number);
    const canBeResult = eligible[memory] === 1 && (isOpen || held > 0 || closeness > MIN_CLOSENESS);
    scores[memory] = canBeResult ? score : -Infinity;
  }
  return scores;
}

/** The most promising memories, best first, and after them any of `required` that are not among them. */
export function shortlistOf(rough: Float32Array, length: number, required: number[]): number[] {
  return [...new Set([...topK(rough, length), ...required])];
}
