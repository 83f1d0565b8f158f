import { fold } from '../../language/words.ts';
import { holds } from '../index/keywords/lookup.ts';
import type { Term } from '../index/keywords/terms.ts';
import type { Layout } from '../index/layout.ts';
import { FULL_COVERAGE, isLookUp } from './exact.ts';
import type { Query } from './query.ts';
import type { Ranked } from './rank.ts';
import type { Scored } from './scorer.ts';

/** BM25 of a passage that holds about all of the query; a long memory may hold it all by chance. */
const FULL_PASSAGE = 0.7;
/** The share of the query that a match may hold only far from its best passage. */
const MAX_SCATTERED = 0.25;
/** With keywords alone, the share of what the best memory holds that another must hold. */
const MIN_COVERAGE = 0.6;

/** Points of score behind the best within which an entry is about as likely, before anything has been read. */
export const LIKELY_POINTS = 2.5;

/** The share of the query's IDF in some of its terms. */
function shareOf({ terms }: Query, isCounted: (term: Term) => boolean): number {
  const idfOf = (some: Term[]): number => some.reduce((sum, { idf }) => sum + idf, 0);
  return idfOf(terms.filter(isCounted)) / idfOf(terms);
}

/** A long entry can have all the words, and each about something else. */
function isScattered(layout: Layout, query: Query, memory: number, passage: number): boolean {
  const [first, end] = [layout.firstPassages[memory] as number, layout.firstPassages[memory + 1] as number];
  // The first passage also holds the title, the place and the people.
  const near = [first, passage - 1, passage, passage + 1].filter((each) => each >= first && each < end);
  const isElsewhere = ({ found }: Term): boolean =>
    holds(found.memories, memory) && !near.some((each) => holds(found.passages, each));
  return end - first > 2 && shareOf(query, isElsewhere) > MAX_SCATTERED;
}

/** The memories that have every word of the query's topic, close together. With no topic, all that may be shown. */
export function literalMatches({ corpus, query, ranking: { first } }: Ranked): number[] {
  const needsPassage = !isLookUp(query) && query.terms.length > 1;
  const holdsTogether = (memory: number, passage: number): boolean =>
    (first.keywords.passages[passage] as number) >= FULL_PASSAGE &&
    !isScattered(corpus.catalogue.layout, query, memory, passage);
  const holdsAll = (memory: number): boolean =>
    (first.keywords.coverage[memory] as number) >= FULL_COVERAGE &&
    (!needsPassage || holdsTogether(memory, first.bestPassages[memory] as number));
  const [term] = query.terms;
  // Every entry holds "the", which is on its way to being a longer query.
  if (term && query.language.isStopWord(fold(term.label)) && query.reading.phrases.length === 0) return [];
  const candidates = term ? term.found.memories.items.filter(holdsAll) : Array.from(query.eligible.keys());
  return candidates.filter((memory) => query.eligible[memory]);
}

/** The shortlisted memories that score within some points of the best. They are worth reading, and no more. */
export function nearBest({ corpus: { catalogue }, query, ranking }: Ranked, points: number): number[] {
  const { first, scored } = ranking;
  const [best] = scored;
  if (!best || query.terms.length === 0) return [];
  // The days around a match are not matches for that, though the reply to one is.
  const meritOf = ({ memory, score, shares }: Scored): number =>
    catalogue.recordAt(memory).kind === 'entry' ? score - shares.neighbours : score;
  const coverageOf = ({ memory }: Scored): number => first.keywords.coverage[memory] as number;
  // Keywords alone spread the scores so little that the margin would take in any one word of the query.
  const holdsEnough = (each: Scored): boolean =>
    (first.frozen !== null && first.slots[each.passage] !== -1) ||
    (coverageOf(each) > 0 && coverageOf(each) >= MIN_COVERAGE * coverageOf(best));
  const isNear = (each: Scored): boolean =>
    meritOf(each) >= meritOf(best) - points &&
    holdsEnough(each) &&
    !isScattered(catalogue.layout, query, each.memory, each.passage);
  return scored.filter(isNear).map(({ memory }) => memory);
}
