import { dayRangeOf } from '../../diary/when.ts';
import type { NameBook } from '../../language/names/name-book.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Hit, SearchRequest } from '../types.ts';
import { answerCount } from './answer-count.ts';
import { answerWhere, answerWho } from './answer-names.ts';
import { answerWhen } from './answer-when.ts';
import type { Answer } from './types.ts';

/** Points of score. When another occasion matches about as well, an answer would be a guess between them. */
const LEAST_LEAD = 0.5;
/** Of the most that any good match has. A first time that only resembles the later ones may be no time at all. */
const LEAST_COVERAGE_IN_ORDER = 0.6;
const SAME_OCCASION_DAYS = 3;
const HITS_FOR_ONE_FACT = 10;
const HITS_FOR_A_COUNT = 300;

/** How many hits an answer would need: 0 for a query that is no question. */
export function hitsNeededFor({ asked, order }: QueryReading): number {
  if (asked === 'how-often') return HITS_FOR_A_COUNT;
  return asked !== null || order !== null ? HITS_FOR_ONE_FACT : 0;
}

function isSameOccasion({ memory: one }: Hit, { memory: other }: Hit): boolean {
  if (one.when === null || other.when === null) return one === other;
  return Math.abs(dayRangeOf(one.when).from - dayRangeOf(other.when).from) <= SAME_OCCASION_DAYS;
}

/** Asked about something that the diary has no word for, a match by meaning alone is too thin to state as fact. */
function isOnlyResemblance({ marks }: Hit, { unknownWords }: QueryReading): boolean {
  return unknownWords.length > 0 && !marks.some(({ kind, axis }) => kind === 'word' && axis === 'event');
}

/** A short answer worked out from a search's best hits, or null where they are too weak to bear one. */
export function answerOf(
  hits: Hit[],
  reading: QueryReading,
  request: Pick<SearchRequest, 'now' | 'hemisphere'>,
  book: NameBook,
): Answer | null {
  const { asked, order, topic } = reading;
  const [best] = hits;
  if (!best?.isGood || isOnlyResemblance(best, reading)) return null;
  const good = hits.filter(({ isGood }) => isGood);
  if (asked === 'how-often')
    return topic === '' ? null : answerCount(good, reading, book, request.hemisphere);

  const mostCoverage = Math.max(...good.map(({ coverage }) => coverage));
  if (order && best.coverage < LEAST_COVERAGE_IN_ORDER * mostCoverage) return null;
  // Asking for the first or the last time settles which of several occasions is meant.
  const rival = order ? undefined : hits.find((hit) => !isSameOccasion(hit, best));
  const lead = best.score - (rival?.score ?? Number.NEGATIVE_INFINITY);
  if (lead < LEAST_LEAD) return null;
  if (asked !== 'where' && asked !== 'who') return answerWhen(best, lead, reading, request, book.language);

  const answerFrom = asked === 'where' ? answerWhere : answerWho;
  const answers = good
    .filter((hit) => isSameOccasion(hit, best))
    .map((hit) => answerFrom(hit, reading, book));
  return answers.find((answer) => answer !== null) ?? null;
}
