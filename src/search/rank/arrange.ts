import { newestFirst } from '../../diary/memory.ts';
import type { Catalogue } from '../index/catalogue.ts';
import type { SearchRequest } from '../types.ts';
import { rareWordHolders, withRareWords } from './exact.ts';
import type { Query } from './query.ts';
import type { Ranking } from './rank.ts';

type Direction = 'newest' | 'oldest';

/** Undated memories come last in either direction. */
function byDate(catalogue: Catalogue, memories: Iterable<number>, direction: Direction): number[] {
  return [...memories].sort((a, b) => {
    const [one, other] = [catalogue.recordAt(a), catalogue.recordAt(b)];
    const isReversed = direction === 'oldest' && one.when !== null && other.when !== null;
    return isReversed ? newestFirst(other, one) : newestFirst(one, other);
  });
}

/** A date or a tag alone gives little to rank by: those as near the date as each other come in date order. */
function withoutTopic(catalogue: Catalogue, dates: Float32Array | null, good: Set<number>): number[] {
  if (!dates) return byDate(catalogue, good, 'newest');
  return byDate(catalogue, good, 'oldest').sort((a, b) => (dates[b] as number) - (dates[a] as number));
}

/** The order in which results are shown. */
export function arrange(
  catalogue: Catalogue,
  query: Query,
  { scored, first }: Ranking,
  good: Set<number>,
  { sort = 'best', limit }: Pick<SearchRequest, 'sort' | 'limit'>,
): number[] {
  const ranked = withRareWords(
    scored.map(({ memory }) => memory),
    rareWordHolders(query),
  );
  if (sort !== 'best')
    return byDate(catalogue, good.size > 1 ? good : ranked.slice(0, limit), sort).slice(0, limit);
  const { order } = query.reading;
  let leading: number[] = [];
  if (order !== null) leading = byDate(catalogue, good, order === 'first' ? 'oldest' : 'newest');
  else if (query.terms.length === 0) leading = withoutTopic(catalogue, first.dates, good);
  return [...new Set([...leading.slice(0, limit), ...ranked])].slice(0, limit);
}
