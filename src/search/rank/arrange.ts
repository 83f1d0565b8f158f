import { newestFirst } from '../../memory/memory.ts';
import type { Catalogue } from '../index/catalogue.ts';
import type { SearchRequest } from '../types.ts';
import { rareWordHolders, withRareWords } from './exact.ts';
import type { Query } from './query.ts';

type Direction = 'newest' | 'oldest';

/** Undated memories come last in either direction. */
function byDate(catalogue: Catalogue, memories: Iterable<number>, direction: Direction): number[] {
  return [...memories].sort((a, b) => {
    const [one, other] = [catalogue.recordAt(a), catalogue.recordAt(b)];
    const isReversed = direction === 'oldest' && one.when !== null && other.when !== null;
    return isReversed ? newestFirst(other, one) : newestFirst(one, other);
  });
}

/** The order in which results are shown. `ranked` is the shortlist, best first. */
export function arrange(
  catalogue: Catalogue,
  query: Query,
  ranked: number[],
  good: Set<number>,
  { sort = 'best', limit }: Pick<SearchRequest, 'sort' | 'limit'>,
): number[] {
  if (sort !== 'best')
    return byDate(catalogue, good.size > 1 ? good : ranked.slice(0, limit), sort).slice(0, limit);
  const { order, when } = query.reading;
  const rest = withRareWords(ranked, rareWordHolders(query));
  // A tag alone gives nothing to rank by.
  const isUnranked = query.terms.length === 0 && when === null;
  if (order === null && !isUnranked) return rest.slice(0, limit);
  const dated = byDate(catalogue, good, order === 'first' ? 'oldest' : 'newest');
  return [...new Set([...dated.slice(0, limit), ...rest])].slice(0, limit);
}
