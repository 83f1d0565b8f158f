import { isWithin } from '../diary/catalogue.ts';
import type { Citation } from '../diary/citation.ts';
import type { Fact } from '../diary/facts.ts';
import type { Memory } from '../diary/memory.ts';
import { dayRangeOf } from '../diary/when.ts';
import { factKey, finalMeaning } from '../language/fact-keys.ts';
import type { Language } from '../language/language.ts';
import { nameKey } from '../language/words.ts';
import { type Evidence, locate, type Spot } from './evidence.ts';
import { fill, HOME, runsAt, stopsByPlace, TRIP } from './runs.ts';
import type { Statement } from './survey.ts';
import { MOST_CITATIONS, type Stop, type Survey } from './survey.ts';
import { contradicts } from './validate.ts';

export interface Review {
  cause: 'source-changed' | 'source-deleted' | 'contradicted';
  /** For `contradicted`, the newer passages that say otherwise. */
  citations: Citation[];
}

export interface SourceCheck {
  /** The sources that still stand. */
  citations: Citation[];
  review: Review | null;
}

/** `memories` holds those of the sources that are still in the diary. */
export function checkSources(
  fact: Fact,
  evidence: Evidence[],
  memories: ReadonlyMap<string, Memory>,
  language: Language,
): SourceCheck {
  const citations = evidence.flatMap((each) => {
    const memory = memories.get(each.memoryId);
    const isRedated = fact.kind === 'period' && memory && !isWithin(memory.when, fact.from, fact.to);
    return (memory && !isRedated && locate(each, memory, language)) || [];
  });
  if (citations.length === evidence.length) return { citations, review: null };
  const isDeleted = evidence.some(({ memoryId }) => !memories.has(memoryId));
  return { citations, review: { cause: isDeleted ? 'source-deleted' : 'source-changed', citations: [] } };
}

/** Another name for "my boss", or "my old boss". */
function statementsAgainst(
  fact: Statement['fact'],
  statements: Statement[],
  facts: readonly Fact[],
  language: Language,
): Statement[] {
  const aliases = facts.filter(({ kind }) => kind === 'alias');
  const plain = (each: Statement['fact']): Fact => ({ ...each, means: finalMeaning(each.means, aliases) });
  return statements.filter(({ fact: stated, isFormer }) =>
    isFormer
      ? factKey(plain(stated)) === factKey(plain(fact))
      : contradicts(plain(stated), plain(fact), language),
  );
}

/** For a period that names a place: the entries that carry the stay there on, outside its dates. */
function stopsBeyond(period: Extract<Fact, { kind: 'period' }>, stops: Stop[]): Stop[] {
  const [from, to] = [dayRangeOf(period.from).from, dayRangeOf(period.to).to];
  const { longestGapDays } = to - from >= HOME.leastDays ? HOME : TRIP;
  const phrase = ` ${nameKey(period.phrase)} `;
  return [...stopsByPlace(stops)]
    .filter(([place]) => phrase.includes(` ${nameKey(place)} `))
    .flatMap(([place, there]) => runsAt(place, there, longestGapDays))
    .filter((run) => run.from <= to && run.to >= from)
    .flatMap((run) => {
      const isBeyond = (day: number): boolean =>
        (day >= run.from && day < from) || (day > to && day <= run.to);
      const beyond = run.stops.filter(({ day }) => isBeyond(day));
      // A visit to an old home, among entries from the new one, does not carry it on.
      return fill(beyond, stops, isBeyond) ? beyond : [];
    });
}

/** Where entries written or edited since an instant say otherwise. */
export function spotsAgainst(
  fact: Fact,
  since: string,
  { statements, stops }: Survey,
  facts: readonly Fact[],
  language: Language,
): Spot[] {
  const against =
    fact.kind === 'period' ? stopsBeyond(fact, stops) : statementsAgainst(fact, statements, facts, language);
  return against
    .filter(({ editedAt }) => editedAt > since)
    .slice(0, MOST_CITATIONS)
    .map(({ citation }) => citation);
}
