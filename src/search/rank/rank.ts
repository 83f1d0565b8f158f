import { type Layout, messagesAround, passagesAround, passagesIn } from '../index/layout.ts';
import { topK } from '../index/vectors/top-k.ts';
import type { Corpus } from './corpus.ts';
import { rareWordHolders } from './exact.ts';
import { type FirstPass, firstPass } from './first-pass.ts';
import { withNearbyDays } from './nearby-days.ts';
import type { Query } from './query.ts';
import { createScorer, type Scored, type Scorer } from './scorer.ts';
import { type Evidence, readEvidence } from './second-pass.ts';
import { roughScores, shortlistOf } from './shortlist.ts';

export const SHORTLIST_MEMORIES = 100;
/** Rows in the first read and in the second. Long entries need the second most. */
const PROMISING_ROWS = 48;
const CONTEXT_ROWS = 80;
/** So that one very long memory cannot take all the rows. */
const ROWS_PER_MEMORY = 3;

export interface Ranking {
  /** Best first. */
  scored: Scored[];
  first: FirstPass;
  /** By passage, for those whose rows were read. */
  evidence: Map<number, Evidence>;
  /** Gives any other memory a score on the same scale. */
  scorer: Scorer;
  /** Whether it did without rows that are on disk. */
  isRough: boolean;
}

/** Runs the second pass. At a glance, that takes only the rows that are in memory. */
export type Ranker<Result> = (isGlance: boolean) => Promise<Result>;

/** A query with its ranking, which results, checking and answers all share. */
export interface Ranked {
  corpus: Corpus;
  query: Query;
  ranking: Ranking;
}

function bestEmbedded(layout: Layout, { passageScores, slots }: FirstPass, memory: number): number[] {
  const passages = passagesIn(layout, memory).filter((passage) => slots[passage] !== -1);
  if (passages.length < 2) return passages;
  const scores = Float32Array.from(passages, (passage) => passageScores[passage] as number);
  return topK(scores, ROWS_PER_MEMORY).map((at) => passages[at] as number);
}

/** The passages that would give their memories the highest rough scores. */
function mostPromising(layout: Layout, first: FirstPass, rough: Float32Array, shortlist: number[]): number[] {
  const { passageScores, bestPassages } = first;
  const passages = shortlist
    .slice(0, PROMISING_ROWS)
    .flatMap((memory) => bestEmbedded(layout, first, memory));
  const promise = Float32Array.from(passages, (passage) => {
    const memory = layout.memoryOf[passage] as number;
    const behindBest =
      (passageScores[bestPassages[memory] as number] as number) - (passageScores[passage] as number);
    return (rough[memory] as number) - behindBest;
  });
  return topK(promise, PROMISING_ROWS).map((at) => passages[at] as number);
}

/** What is unread of the leading memories: the passages beside the best, the next best, and the messages around. */
function contextOf(
  layout: Layout,
  first: FirstPass,
  leaders: Scored[],
  read: Map<number, Evidence>,
): number[] {
  const wanted = new Set<number>();
  for (const { memory, passage } of leaders) {
    const context = [
      ...passagesAround(layout, passage).filter((each) => first.slots[each] !== -1),
      ...[memory, ...messagesAround(layout, memory)].flatMap((each) => bestEmbedded(layout, first, each)),
    ];
    for (const each of context) if (!read.has(each)) wanted.add(each);
    if (wanted.size >= CONTEXT_ROWS) break;
  }
  return [...wanted].slice(0, CONTEXT_ROWS);
}

function bestFirst(scored: Scored[]): Scored[] {
  return scored.sort((a, b) => b.score - a.score);
}

/**
 * Scores the whole diary roughly from memory, and gives the way to score a shortlist in full. Rows come in two
 * bounded reads: the most promising passages, then the context of those that turn out to lead.
 */
export function rankerFor(corpus: Corpus, query: Query, limit: number): Ranker<Ranking> {
  const { catalogue } = corpus;
  const { layout } = catalogue;
  const first = firstPass(corpus, query);
  const rough = roughScores(catalogue, query, first);
  const shortlist = shortlistOf(rough, Math.max(limit, SHORTLIST_MEMORIES), rareWordHolders(query).flat());
  const promising = mostPromising(layout, first, rough, shortlist);

  return async (isGlance) => {
    let isRough = false;
    async function rowsAtHand(keys: number[]): ReturnType<Corpus['readRows']> {
      const rows = keys.map(corpus.rowAtHand);
      isRough ||= rows.includes(undefined);
      return rows;
    }
    const source = isGlance ? { catalogue, readRows: rowsAtHand } : corpus;

    const evidence = new Map(await readEvidence(source, query, promising));
    const leaders = bestFirst(
      shortlist.slice(0, PROMISING_ROWS).map(createScorer(catalogue, query, first, evidence)),
    );
    const context = await readEvidence(source, query, contextOf(layout, first, leaders, evidence));
    for (const [passage, each] of context) evidence.set(passage, each);

    const joined = context.map(([passage]) => layout.memoryOf[passage] as number);
    const candidates = new Set([...shortlist, ...joined.filter((memory) => query.eligible[memory])]);
    const scorer = createScorer(catalogue, query, first, evidence);
    const scored = withNearbyDays(catalogue, [...candidates].map(scorer), query.weights);
    return { scored: bestFirst(scored), first, evidence, scorer, isRough };
  };
}
