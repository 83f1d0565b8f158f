import type { Fact } from '../diary/facts.ts';
import { finalMeaning, phraseKey } from '../language/fact-keys.ts';
import type { Language } from '../language/language.ts';
import type { KnownName, NameBook } from '../language/names/name-book.ts';
import type { QueryReading } from '../language/reading.ts';
import { nameKey } from '../language/words.ts';

/** The part of a search that only its writer can explain. */
export interface Gap {
  query: string;
  phrase: string;
  kind: Fact['kind'];
  why: 'unknown-relation' | 'unknown-word' | 'nothing-found';
}

const LEAST_MENTIONS_TO_ASK = 5;

/** What a search leaves unexplained, or null if it went well and said nothing strange. */
export function gapIn(
  query: string,
  { reading, confident }: { reading: QueryReading; confident: boolean },
  { relations }: Language,
): Gap | null {
  const relation = relations?.relation.exec(query)?.[0];
  const role = nameKey(relation ?? '').replace(/.* /, '');
  const isExplained = reading.chips.some(
    ({ kind, id }) => (kind === 'fact' || kind === 'who') && id.includes(role),
  );
  // "My sister" finds every entry that says "sister", and still not the ones that only name her.
  const isWorthAsking =
    !confident || relations?.ownRelation.test(relation ?? '') || reading.unknownWords.includes(role);
  if (relation && !isExplained && isWorthAsking) {
    return { query, phrase: relation, kind: 'relation', why: 'unknown-relation' };
  }
  if (confident) return null;
  const stage = reading.unknownWords.find((each) => relations?.stageOfLife.test(each));
  const word = stage ?? reading.unknownWords[0];
  if (word) return { query, phrase: word, kind: stage ? 'period' : 'alias', why: 'unknown-word' };
  return reading.topic === '' ? null : { query, phrase: reading.topic, kind: 'alias', why: 'nothing-found' };
}

/** What a skipped question about a gap is remembered by. */
export function subjectOfGap({ phrase }: Gap): string {
  return `phrase ${phraseKey(phrase)}`;
}

export function isClosed({ query }: Gap, facts: readonly Fact[]): boolean {
  return facts.some(({ phrase }) => ` ${nameKey(query)} `.includes(` ${phraseKey(phrase)} `));
}

/** People who come up often, of whom no fact says what they are to the writer. Commonest first. */
export function unexplainedPeople(
  book: NameBook,
  facts: readonly Fact[],
  writer: string | null,
): KnownName[] {
  const explained = new Set(
    facts.flatMap((fact) => (fact.kind === 'relation' ? [nameKey(finalMeaning(fact.means, facts))] : [])),
  );
  return book.all().filter(({ kind, name, count }) => {
    if (kind !== 'person' || count < LEAST_MENTIONS_TO_ASK || name === writer) return false;
    return !explained.has(nameKey(name)) && !book.language.names.familyWords.has(nameKey(name));
  });
}
