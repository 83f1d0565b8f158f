import { memoize } from 'es-toolkit';
import { holds } from '../index/keywords/lookup.ts';
import type { Layout } from '../index/layout.ts';
import type { FirstPass } from './first-pass.ts';
import type { Query } from './query.ts';
import type { Evidence } from './second-pass.ts';
import { bestOf, evidenceOf, similaritiesOf } from './token-evidence.ts';

export interface PassageScore {
  passage: number;
  /** The frozen vector's share, the gated branches' and NEAR's. */
  meaning: number;
  axis: number;
  near: number;
  /** What stands in for those three in a passage that has no vector yet. */
  keywords: number;
  /** The sum of the four above. */
  similarity: number;
  /** Token evidence, unweighted. */
  evidence: number;
}

/** Scores passages from the first pass and the rows that have been read, guessing at the rest. */
export class PassageScorer {
  readonly #query: Query;
  readonly #first: FirstPass;
  readonly #evidence: Map<number, Evidence>;
  readonly #readByMemory = new Map<number, number[]>();
  readonly #memorySimilarities = memoize((memory: number) =>
    bestOf(this.#candidatesIn(memory).map((passage) => this.#similarities(passage))),
  );
  readonly #meanGatedCosine: number = 0;

  constructor(layout: Layout, query: Query, first: FirstPass, evidence: Map<number, Evidence>) {
    this.#query = query;
    this.#first = first;
    this.#evidence = evidence;
    for (const [passage, { gatedCosine }] of evidence) {
      const memory = layout.memoryOf[passage] as number;
      this.#readByMemory.set(memory, [...(this.#readByMemory.get(memory) ?? []), passage]);
      this.#meanGatedCosine += gatedCosine / evidence.size;
    }
  }

  bestIn(memory: number): PassageScore {
    const totalOf = ({ similarity, evidence }: PassageScore): number =>
      similarity + this.#query.weights.passageTokens * evidence;
    return this.#candidatesIn(memory)
      .map((passage) => this.#score(passage))
      .reduce((best, next) => (totalOf(next) > totalOf(best) ? next : best));
  }

  /** Token evidence where each term may find its match in any of several memories. */
  evidenceIn(memories: number[]): number {
    return evidenceOf(this.#query.probes, bestOf(memories.map((memory) => this.#memorySimilarities(memory))));
  }

  #candidatesIn(memory: number): number[] {
    const best = this.#first.bestPassages[memory] as number;
    const read = this.#readByMemory.get(memory) ?? [];
    return read.includes(best) ? read : [best, ...read];
  }

  #score(passage: number): PassageScore {
    const { frozen, near: residual, keywords: bm25, slots } = this.#first;
    const { probes, weights } = this.#query;
    const evidence = evidenceOf(probes, this.#similarities(passage));
    if (!frozen || !residual || slots[passage] === -1) {
      const keywords = weights.keywordsAlone * (bm25.passages[passage] as number);
      return { passage, meaning: 0, axis: 0, near: 0, keywords, similarity: keywords, evidence };
    }
    const nearShare = weights.near * residual.of(passage);
    const near = residual === frozen ? 0 : nearShare;
    const meaning = weights.frozen * frozen.of(passage) + nearShare - near;
    // Measured from the candidates' mean, so that a passage whose row was not read neither gains nor loses.
    const gain = (this.#evidence.get(passage)?.gatedCosine ?? this.#meanGatedCosine) - this.#meanGatedCosine;
    const axis = (weights.frozen * weights.branches * gain) / frozen.deviation;
    return { passage, meaning, axis, near, keywords: 0, similarity: meaning + axis + near, evidence };
  }

  #similarities(passage: number): Float32Array {
    const { probes, weights } = this.#query;
    const measured = this.#evidence.get(passage)?.matches;
    return similaritiesOf(
      probes,
      measured,
      ({ found }) => weights.keywords > 0 && holds(found.passages, passage),
    );
  }
}
