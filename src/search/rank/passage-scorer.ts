import { maxBy, memoize } from 'es-toolkit';
import type { Layout } from '../index/layout.ts';
import { type BranchMeasures, branchMeasures, USUAL_BRANCHES } from './branches.ts';
import type { FirstPass } from './first-pass.ts';
import type { Query } from './query.ts';
import type { Evidence } from './second-pass.ts';
import type { Measures } from './weights.ts';
import { WordScorer } from './word-scorer.ts';

export interface PassageScore {
  passage: number;
  /** `keywordsAlone` stands in for its vectors where it has none yet. */
  measures: Pick<Measures, 'frozen' | 'near' | keyof BranchMeasures | 'keywordsAlone' | 'passageTokens'>;
  /** The weighted sum of all but the token evidence. */
  similarity: number;
}

/** Scores passages from the first pass and the rows that have been read, guessing at the rest. */
export class PassageScorer {
  readonly words: WordScorer;
  readonly #query: Query;
  readonly #first: FirstPass;
  readonly #readByMemory = new Map<number, number[]>();
  readonly #branchesOf: (passage: number) => BranchMeasures;
  /** Those that were read, and the first pass's best in any case. */
  readonly #candidatesIn = memoize((memory: number) => {
    const best = this.#first.bestPassages[memory] as number;
    const candidates = [this.#score(best)];
    for (const passage of this.#readIn(memory)) if (passage !== best) candidates.push(this.#score(passage));
    return candidates;
  });

  constructor(layout: Layout, query: Query, first: FirstPass, evidence: Map<number, Evidence>) {
    this.#query = query;
    this.#first = first;
    for (const passage of evidence.keys()) {
      const memory = layout.memoryOf[passage] as number;
      this.#readByMemory.set(memory, [...this.#readIn(memory), passage]);
    }
    this.words = new WordScorer(layout, query, evidence, (memory) => this.#readIn(memory));
    const measure =
      query.encoding &&
      first.frozen &&
      branchMeasures([...evidence.values()], query.encoding.gate, first.frozen.deviation);
    this.#branchesOf = (passage) => {
      const read = evidence.get(passage);
      return read && measure ? measure(read) : USUAL_BRANCHES;
    };
  }

  /** The passage that gives a memory its score, with the help of those beside it. */
  bestIn(memory: number): PassageScore {
    return this.#bestBy(memory, ({ measures }) => measures.passageTokens);
  }

  /** The passage that tells most of the event by itself, which is the one to show. */
  tellingIn(memory: number): number {
    return this.#bestBy(memory, ({ passage }) => this.words.inPassage(passage)).passage;
  }

  #bestBy(memory: number, tokensOf: (score: PassageScore) => number): PassageScore {
    const candidates = this.#candidatesIn(memory);
    if (candidates.length === 1) return candidates[0] as PassageScore;
    const { passageTokens } = this.#query.weights;
    return maxBy(candidates, (each) => each.similarity + passageTokens * tokensOf(each)) as PassageScore;
  }

  #readIn(memory: number): number[] {
    return this.#readByMemory.get(memory) ?? [];
  }

  #score(passage: number): PassageScore {
    const { frozen, near, keywords, slots } = this.#first;
    const { weights } = this.#query;
    const passageTokens = this.words.around(passage);
    const { time, place, person, event } = this.#branchesOf(passage);
    const measures = { frozen: 0, near: 0, time, place, person, event, keywordsAlone: 0, passageTokens };
    if (!frozen || !near || slots[passage] === -1)
      measures.keywordsAlone = keywords.passages[passage] as number;
    else if (near === frozen) measures.frozen = frozen.of(passage) * (1 + weights.near / weights.frozen);
    else {
      measures.frozen = frozen.of(passage);
      measures.near = near.of(passage);
    }
    const inBranches =
      weights.time * time + weights.place * place + weights.person * person + weights.event * event;
    const inWhole = weights.frozen * measures.frozen + weights.near * measures.near;
    return {
      passage,
      measures,
      similarity: inWhole + inBranches + weights.keywordsAlone * measures.keywordsAlone,
    };
  }
}
