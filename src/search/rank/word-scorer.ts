import { memoize } from 'es-toolkit';
import { eventTermsOf } from '../check/named.ts';
import { holds } from '../index/keywords/lookup.ts';
import { type Layout, passagesAround } from '../index/layout.ts';
import type { Query } from './query.ts';
import type { Evidence } from './second-pass.ts';
import { bestOf, evidenceOf, similaritiesOf } from './token-evidence.ts';

/**
 * Token evidence, unweighted, over more and more of a text. The words of an event lie close together, while a
 * name counts wherever in the memory it is.
 */
export class WordScorer {
  readonly #layout: Layout;
  readonly #query: Query;
  /** By probe. None is, where the query has only names. */
  readonly #isName: boolean[];
  readonly #inPassage: (passage: number) => number[];
  readonly #inMemory: (memory: number) => number[];

  constructor(
    layout: Layout,
    query: Query,
    evidence: Map<number, Evidence>,
    readIn: (memory: number) => number[],
  ) {
    const { probes, weights } = query;
    const eventTerms = eventTermsOf(query);
    const seesWords = weights.keywords > 0;
    this.#layout = layout;
    this.#query = query;
    this.#isName = probes.map(({ term }) => eventTerms.length > 0 && !eventTerms.includes(term));
    this.#inPassage = memoize((passage: number) =>
      similaritiesOf(
        probes,
        evidence.get(passage)?.matches,
        ({ found }) => seesWords && holds(found.passages, passage),
      ),
    );
    this.#inMemory = memoize((memory: number) => {
      const read = readIn(memory).map(this.#inPassage);
      const isWhollyRead = read.length === layout.records[memory]?.passageCount;
      if (isWhollyRead) return bestOf(read);
      return bestOf([
        ...read,
        similaritiesOf(probes, undefined, ({ found }) => seesWords && holds(found.memories, memory)),
      ]);
    });
  }

  inPassage(passage: number): number {
    return this.#withNames(this.#inPassage(passage), passage);
  }

  /** Passages are cut by length, so an event often runs over into the next. */
  around(passage: number): number {
    return this.#withNames(bestOf(passagesAround(this.#layout, passage).map(this.#inPassage)), passage);
  }

  inMemories(memories: number[]): number {
    return evidenceOf(this.#query.probes, bestOf(memories.map(this.#inMemory)));
  }

  #withNames(similarities: number[], passage: number): number {
    if (!this.#isName.includes(true)) return evidenceOf(this.#query.probes, similarities);
    const anywhere = this.#inMemory(this.#layout.memoryOf[passage] as number);
    return evidenceOf(
      this.#query.probes,
      similarities.map((own, probe) => (this.#isName[probe] ? (anywhere[probe] as number) : own)),
    );
  }
}
