import type { Layout } from '../layout.ts';
import type { Tally } from './lookup.ts';
import type { Term } from './terms.ts';

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.5;

/**
 * BM25 as a share of the query's whole IDF: about 1 where every term occurs once. Standardising it instead
 * would let one chance word outweigh everything else.
 */
export interface KeywordScores {
  passages: Float32Array;
  memories: Float32Array;
  /** By memory: the share of the query's IDF that it holds at all. */
  coverage: Float32Array;
  /** For the memories that have any: the share that they hold less nearly as typed than another does. */
  loose: Map<number, number>;
}

function addTerm(
  scores: Float32Array,
  { items, counts }: Tally,
  share: number,
  lengths: ArrayLike<number>,
  meanLength: number,
): void {
  for (let at = 0; at < items.length; at++) {
    const item = items[at] as number;
    const count = counts[at] as number;
    const damping =
      SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * (lengths[item] as number)) / meanLength);
    (scores[item] as number) += (share * count * (SATURATION + 1)) / (count + damping);
  }
}

export function scoreKeywords(layout: Layout, terms: Term[]): KeywordScores {
  const passages = new Float32Array(layout.memoryOf.length);
  const memories = new Float32Array(layout.records.length);
  const coverage = new Float32Array(layout.records.length);
  const loose = new Map<number, number>();
  const totalIdf = terms.reduce((sum, { idf }) => sum + idf, 0);
  for (const { found, idf } of terms) {
    const share = idf / totalIdf;
    addTerm(passages, found.passages, share, layout.passageWords, layout.meanPassageWords);
    addTerm(memories, found.memories, share, layout.memoryWords, layout.meanMemoryWords);
    for (const memory of found.memories.items) (coverage[memory] as number) += share;
    for (const memory of found.loose) loose.set(memory, (loose.get(memory) ?? 0) + share);
  }
  return { passages, memories, coverage, loose };
}
