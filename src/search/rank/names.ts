import { maxBy, sumBy } from 'es-toolkit';
import { namedTest, termsOfName } from '../check/named.ts';
import type { Catalogue } from '../index/catalogue.ts';
import type { Term } from '../index/keywords/terms.ts';
import type { Query } from './query.ts';

/** The IDF of a name in one memory of 150. A rarer one is no surer to be in the entry that is meant. */
const MOST_RARITY = 5;

/** For each name of the query, its word that says most: "Pierce" of "Mrs Pierce". */
function rarestTerms({ reading, terms }: Query): (Term | undefined)[] {
  return reading.named.map((named) => maxBy(termsOfName(named, terms), ({ idf }) => idf));
}

function rarityOf(term: Term | undefined): number {
  return Math.min(MOST_RARITY, term?.idf ?? MOST_RARITY);
}

/** In a chat, the people named are mostly the two who write it. */
function canBeNamedIn(catalogue: Catalogue, memory: number): boolean {
  return catalogue.recordAt(memory).kind !== 'message';
}

/** The rarities of the query's people and places that a memory has, anywhere in it and under any of their names. */
export function namesMeasure(catalogue: Catalogue, query: Query): (memory: number) => number {
  const rarities = rarestTerms(query).map(rarityOf);
  const tests = query.reading.named.map((named) => namedTest(catalogue, query, named));
  return (memory) =>
    canBeNamedIn(catalogue, memory)
      ? sumBy(tests, (has, at) => (has(memory) ? (rarities[at] as number) : 0))
      : 0;
}

/** The same by memory for the whole diary, from the keyword index alone. */
export function roughNames(catalogue: Catalogue, query: Query): Float32Array {
  const measures = new Float32Array(query.eligible.length);
  for (const term of rarestTerms(query)) {
    for (const memory of term?.found.memories.items ?? []) {
      if (canBeNamedIn(catalogue, memory)) (measures[memory] as number) += rarityOf(term);
    }
  }
  return measures;
}
