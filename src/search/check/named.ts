import type { Named } from '../../language/reading.ts';
import { wordsOf } from '../../language/words.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { holds } from '../index/keywords/lookup.ts';
import type { Term } from '../index/keywords/terms.ts';
import { relativeCloseness } from '../rank/dates.ts';
import type { Query } from '../rank/query.ts';
import type { Ranking } from '../rank/rank.ts';

/** From this closeness on, a memory is at the query's date. */
const AT_DATE = 0.5;

export function termsOfName({ label }: Named, terms: Term[]): Term[] {
  const words = new Set(wordsOf(label).map(({ folded }) => folded));
  return terms.filter((term) => wordsOf(term.label).every(({ folded }) => words.has(folded)));
}

/** The terms that say what happened, as against who was there and where. */
export function eventTermsOf({ reading, terms }: Query): Term[] {
  const ofNames = new Set(reading.named.flatMap((named) => termsOfName(named, terms)));
  return terms.filter((term) => !ofNames.has(term));
}

/** Whether a memory has a person or a place of the query, under any of its names or in the words typed. */
export function namedTest(catalogue: Catalogue, query: Query, named: Named): (memory: number) => boolean {
  const terms = termsOfName(named, query.terms);
  return (memory) => {
    if (terms.length > 0 && terms.every(({ found }) => holds(found.memories, memory))) return true;
    const { people, places } = catalogue.entryAt(memory);
    return (named.axis === 'person' ? people : places).some((name) => named.names.includes(name));
  };
}

/** Whether each person, place and date that the query names holds of a memory. */
export function settingTest(
  catalogue: Catalogue,
  query: Query,
  { first }: Ranking,
): (memory: number) => boolean {
  const closeness = relativeCloseness(query.reading.when, first.dates);
  const tests = query.reading.named.map((named) => namedTest(catalogue, query, named));
  return (memory) => closeness(memory) >= AT_DATE && tests.every((test) => test(memory));
}
