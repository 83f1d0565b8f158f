import type { WhenReading } from '../../language/reading.ts';
import { fold } from '../../language/words.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { holds } from '../index/keywords/lookup.ts';
import type { Term } from '../index/keywords/terms.ts';
import type { Layout } from '../index/layout.ts';
import { FULL_COVERAGE, isLookUp } from './exact.ts';
import type { FirstPass } from './first-pass.ts';
import type { Query } from './query.ts';
import type { Ranking } from './rank.ts';
import type { Scored } from './scorer.ts';
import { CONFIDENCE } from './weights.ts';

/** From this closeness on, a memory is at the query's date. */
const AT_DATE = 0.5;
/** BM25 of a passage that holds about all of the query; a long memory may hold it all by chance. */
const FULL_PASSAGE = 0.7;
/** The share of the query that a good match may hold only far from its best passage. */
const MAX_SCATTERED = 0.25;
/** With keywords alone, the share of the query that the best memory must hold, and of that, any other good one. */
const MIN_COVERAGE = 0.6;
/** Token evidence that a query made only of unknown words needs. */
const MIN_SUPPORT = 0.2;
/** The best memory's lead is measured against the one in this place. */
const FIELD_RANK = 9;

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
function literalMatches(layout: Layout, query: Query, { first }: Ranking): number[] {
  const closeness = relativeCloseness(query.reading.when, first.dates);
  const needsPassage = !isLookUp(query) && query.terms.length > 1;
  const holdsTogether = (memory: number, passage: number): boolean =>
    (first.keywords.passages[passage] as number) >= FULL_PASSAGE &&
    !isScattered(layout, query, memory, passage);
  const holdsAll = (memory: number): boolean =>
    (first.keywords.coverage[memory] as number) >= FULL_COVERAGE &&
    (!needsPassage || holdsTogether(memory, first.bestPassages[memory] as number));
  const [term] = query.terms;
  // Every entry holds "the", which is on its way to being a longer query.
  if (term && query.language.isStopWord(fold(term.label)) && query.reading.phrases.length === 0) return [];
  const candidates = term ? term.found.memories.items.filter(holdsAll) : Array.from(query.eligible.keys());
  return candidates.filter((memory) => query.eligible[memory] && closeness(memory) >= AT_DATE);
}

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

function isComparedByMeaning({ probes }: Query, { frozen, slots }: FirstPass, { passage }: Scored): boolean {
  return frozen !== null && slots[passage] !== -1 && probes.some(({ spellings }) => spellings.length > 0);
}

function isConvincing(query: Query, { first, scored }: Ranking, best: Scored): boolean {
  const { frozen, keywords, dates } = first;
  const closeness = relativeCloseness(query.reading.when, dates)(best.memory);
  if (!frozen || !query.encoding || !isComparedByMeaning(query, first, best)) {
    return (keywords.coverage[best.memory] as number) >= MIN_COVERAGE && closeness >= AT_DATE;
  }
  const unknown = shareOf(query, ({ found }) => found.memories.items.length === 0);
  // Gibberish can have a fair cosine with something, but no word of it means anything there.
  if (unknown === 1 && best.support < MIN_SUPPORT) return false;
  const cosine = frozen.mean + frozen.deviation * frozen.of(best.passage);
  const lead = best.score - (scored[FIELD_RANK]?.score ?? 0);
  const scale = query.encoding.calibration.conviction;
  const conviction =
    scale.cosine * cosine +
    CONFIDENCE.lead * lead +
    CONFIDENCE.closeness * closeness +
    CONFIDENCE.unknown * unknown;
  return conviction >= scale.threshold;
}

/** The shortlisted memories that match about as well as the best. */
function nearBest(catalogue: Catalogue, query: Query, { first, scored }: Ranking, best: Scored): Scored[] {
  // The days around a good match are not good matches for that, though the reply to one is.
  const meritOf = ({ memory, score, shares }: Scored): number =>
    catalogue.recordAt(memory).kind === 'entry' ? score - shares.neighbours : score;
  const coverageOf = ({ memory }: Scored): number => first.keywords.coverage[memory] as number;
  // Keywords alone spread the scores so little that the margin would take in any one word of the query.
  const holdsEnough = (each: Scored): boolean =>
    isComparedByMeaning(query, first, each) || coverageOf(each) >= MIN_COVERAGE * coverageOf(best);
  return scored.filter(
    (each) =>
      meritOf(each) >= meritOf(best) - CONFIDENCE.margin &&
      holdsEnough(each) &&
      !isScattered(catalogue.layout, query, each.memory, each.passage),
  );
}

export function judge(catalogue: Catalogue, query: Query, ranking: Ranking): Verdict {
  const good = new Set(literalMatches(catalogue.layout, query, ranking));
  const [best] = ranking.scored;
  const confident = best !== undefined && (good.size > 0 || isConvincing(query, ranking, best));
  if (confident && query.terms.length > 0) {
    for (const { memory } of [best, ...nearBest(catalogue, query, ranking, best)]) good.add(memory);
  }
  return { confident, good };
}
