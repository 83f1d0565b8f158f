import { isWithin } from '../../diary/catalogue.ts';
import { newestFirst } from '../../diary/memory.ts';
import { likeliestFirst } from '../check/read-entry.ts';
import type { Verdict } from '../check/verdict.ts';
import type { Catalogue } from '../index/catalogue.ts';
import type { View } from '../types.ts';
import { rareWordHolders, withRareWords } from './exact.ts';
import { LIKELY_POINTS, nearBest } from './likely.ts';
import type { Ranked } from './rank.ts';

type Direction = 'newest' | 'oldest';

/** Undated memories come last in either direction. */
export function byDate(catalogue: Catalogue, memories: Iterable<number>, direction: Direction): number[] {
  return [...memories].sort((a, b) => {
    const [one, other] = [catalogue.recordAt(a), catalogue.recordAt(b)];
    const isReversed = direction === 'oldest' && one.when !== null && other.when !== null;
    return isReversed ? newestFirst(other, one) : newestFirst(one, other);
  });
}

/** A date or a tag alone gives little to rank by: those as near the date as each other come in date order. */
function withoutTopic(catalogue: Catalogue, dates: Float32Array | null, good: number[]): number[] {
  if (!dates) return byDate(catalogue, good, 'newest');
  return byDate(catalogue, good, 'oldest').sort((a, b) => (dates[b] as number) - (dates[a] as number));
}

/** Those that were read change places among themselves, by what the reader made of them. */
function reordered(memories: number[], { decisive }: Verdict): number[] {
  const shown = new Set(memories);
  const read = decisive
    .toSorted(likeliestFirst)
    .map(({ scored }) => scored.memory)
    .filter((each) => shown.has(each));
  const wasRead = new Set(read);
  return memories.map((memory) => (wasRead.has(memory) ? (read.shift() as number) : memory));
}

/** The order in which results are shown: the good matches, then the nearest of the rest. */
export function arrange(ranked: Ranked, verdict: Verdict, { sort = 'best', limit, period }: View): number[] {
  const { corpus, query, ranking } = ranked;
  const { catalogue } = corpus;
  const { order } = query.reading;
  const isInPeriod = (memory: number): boolean =>
    isWithin(catalogue.recordAt(memory).when, period?.from, period?.to);
  const good = verdict.good.filter(isInPeriod);
  const scored = withRareWords(
    ranking.scored.map(({ memory }) => memory),
    rareWordHolders(query),
  ).filter(isInPeriod);
  if (sort !== 'best')
    return byDate(catalogue, good.length > 0 ? good : scored.slice(0, limit), sort).slice(0, limit);

  let leading: number[];
  if (order !== null) {
    const likely = good.length > 0 ? good : nearBest(ranked, LIKELY_POINTS).filter(isInPeriod);
    leading = byDate(catalogue, likely, order === 'first' ? 'oldest' : 'newest');
  } else if (query.terms.length === 0) leading = withoutTopic(catalogue, ranking.first.dates, good);
  else {
    const isGood = new Set(good);
    const wasRead = (memory: number): boolean => verdict.testimonies.has(memory);
    leading = [...good.filter(wasRead), ...scored.filter((memory) => isGood.has(memory)), ...good];
  }
  return [...new Set([...leading.slice(0, 2 * limit), ...reordered(scored.slice(0, limit), verdict)])].slice(
    0,
    limit,
  );
}
