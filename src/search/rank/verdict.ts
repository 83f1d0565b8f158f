import type { WhenReading } from '../query/reading.ts';
import { FULL_COVERAGE, isLookUp } from './exact.ts';
import type { Query } from './query.ts';
import type { Ranking } from './rank.ts';
import type { Scored } from './scorer.ts';
import { CONFIDENCE, TUNE } from './weights.ts';

/** From this closeness on, a memory is at the query's date. */
const AT_DATE = 0.5;
/** BM25 of a passage that holds about all of the query; a long memory may hold it all by chance. */
const FULL_PASSAGE = 0.7;
/** With keywords alone, the share of the query that the best memory must hold. */
const MIN_COVERAGE = 0.6;

export interface Verdict {
  confident: boolean;
  /** The memories that match well, the shortlist's and others. */
  good: Set<number>;
}

/** A memory's closeness to the query's date, as a share of the most that any could have; 1 without a date. */
export function relativeCloseness(
  when: WhenReading | null,
  dates: Float32Array | null,
): (memory: number) => number {
  if (!when || !dates) return () => 1;
  const peak = when.ranges.reduce((most, { weight }) => Math.max(most, weight), 0) || 1;
  return (memory) => (dates[memory] as number) / peak;
}

/** Those that have all that the query says, word for word and date. */
function literalMatches(query: Query, { first }: Ranking): number[] {
  const closeness = relativeCloseness(query.reading.when, first.dates);
  const needsPassage = !isLookUp(query) && query.terms.length > 1;
  const holdsAll = (memory: number): boolean =>
    (first.keywords.coverage[memory] as number) >= FULL_COVERAGE &&
    (!needsPassage ||
      (first.keywords.passages[first.bestPassages[memory] as number] as number) >= FULL_PASSAGE);
  const matches: number[] = [];
  for (let memory = 0; memory < query.eligible.length; memory++) {
    const isMatch = query.eligible[memory] && (query.terms.length === 0 || holdsAll(memory));
    if (isMatch && closeness(memory) >= AT_DATE) matches.push(memory);
  }
  return matches;
}

function isConvincing(query: Query, { first }: Ranking, best: Scored): boolean {
  const cosine =
    first.frozen && first.slots[best.passage] !== -1 ? first.frozen.standard[best.passage] : undefined;
  const closeness = relativeCloseness(query.reading.when, first.dates)(best.memory);
  if (cosine === undefined || query.tokens.length === 0) {
    return (first.keywords.coverage[best.memory] as number) >= MIN_COVERAGE && closeness >= AT_DATE;
  }
  return best.support + CONFIDENCE.deviation * cosine >= CONFIDENCE.threshold;
}

/** How well a memory matches by itself: a good match's neighbours in time are not good matches for that. */
function merit({ score, shares }: Scored, isMessage: boolean): number {
  return score - shares.length - (isMessage ? 0 : shares.neighbours);
}

export function judge(query: Query, ranking: Ranking, isMessage: (memory: number) => boolean): Verdict {
  const good = new Set(literalMatches(query, ranking));
  const [best] = ranking.scored;
  const confident = best !== undefined && (good.size > 0 || isConvincing(query, ranking, best));
  if (confident && query.terms.length > 0) {
    const floor = merit(best, isMessage(best.memory)) - TUNE.margin;
    for (const each of ranking.scored)
      if (merit(each, isMessage(each.memory)) >= floor) good.add(each.memory);
  }
  return { confident, good };
}
