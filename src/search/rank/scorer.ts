import type { Catalogue } from '../index/catalogue.ts';
import type { Layout } from '../index/layout.ts';
import { holds } from '../keywords/lookup.ts';
import { exactBonus } from './exact.ts';
import type { FirstPass } from './first-pass.ts';
import type { Query } from './query.ts';
import type { Evidence } from './second-pass.ts';
import { bestOf, evidenceOf, guessSimilarities } from './token-evidence.ts';
import { TUNE } from './weights.ts';

/** What each signal adds to a memory's score. */
export type Shares = Record<
  'meaning' | 'axis' | 'near' | 'tokens' | 'keywords' | 'names' | 'dates' | 'neighbours' | 'length',
  number
>;

export interface Scored {
  memory: number;
  /** The best one. */
  passage: number;
  shares: Shares;
  /** The sum of the shares. */
  score: number;
  /** Token evidence over the memory and the messages around it, unweighted. */
  support: number;
}

type PassageShares = Pick<Shares, 'meaning' | 'axis' | 'near' | 'tokens' | 'keywords'>;

export function sumOf(shares: Partial<Shares>): number {
  return Object.values(shares).reduce((sum, share) => sum + share, 0);
}

/** The two messages before a message and the two after it, as far as the conversation goes. */
export function messagesAround({ before, after }: Layout, memory: number): number[] {
  return [before, after].flatMap((links) => {
    const next = links[memory] as number;
    return [next, links[next] ?? -1].filter((each) => each >= 0);
  });
}

/** Gives memories their full score, from the first pass and the rows that have been read. */
export class Scorer {
  readonly #catalogue: Catalogue;
  readonly #query: Query;
  readonly #first: FirstPass;
  readonly #evidence: Map<number, Evidence>;
  readonly #readByMemory = new Map<number, number[]>();
  readonly #similaritiesByMemory = new Map<number, Float32Array>();
  readonly #exact: (coverage: number) => number;
  /** How far the branches' cosines lie from the frozen ones on the whole. */
  readonly #meanBranchGain: number = 0;

  constructor(catalogue: Catalogue, query: Query, first: FirstPass, evidence: Map<number, Evidence>) {
    this.#catalogue = catalogue;
    this.#query = query;
    this.#first = first;
    this.#evidence = evidence;
    this.#exact = exactBonus(query);
    for (const passage of evidence.keys()) {
      const memory = catalogue.layout.memoryOf[passage] as number;
      this.#readByMemory.set(memory, [...(this.#readByMemory.get(memory) ?? []), passage]);
      this.#meanBranchGain += (this.#branchGain(passage) ?? 0) / evidence.size;
    }
  }

  score(memory: number): Scored {
    const { probes, weights } = this.#query;
    const { keywords } = this.#first;
    const [passage, own] = this.#bestPassage(memory);
    const inPassage = evidenceOf(probes, this.#passageSimilarities(passage));
    const inMemory = evidenceOf(probes, this.#memorySimilarities(memory));
    const conversation = [memory, ...messagesAround(this.#catalogue.layout, memory)];
    const support = evidenceOf(probes, bestOf(conversation.map((each) => this.#memorySimilarities(each))));
    const shares: Shares = {
      ...own,
      tokens: own.tokens + weights.memoryTokens * (inMemory - inPassage),
      keywords:
        own.keywords +
        weights.keywords * (keywords.memories[memory] as number) +
        this.#exact(keywords.coverage[memory] as number),
      names: this.#names(memory),
      dates: this.#dates(memory),
      neighbours: weights.conversationTokens * (support - inMemory) + this.#reply(memory),
      length:
        probes.length > 0
          ? weights.length * Math.log(this.#catalogue.recordAt(memory).passageCount) +
            TUNE.plen * Math.log(Math.min(40, this.#catalogue.layout.passageWords[passage]!) + 5)
          : 0,
    };
    return { memory, passage, shares, score: sumOf(shares), support };
  }

  #candidatesIn(memory: number): number[] {
    const best = this.#first.bestPassages[memory] as number;
    const read = this.#readByMemory.get(memory) ?? [];
    return read.includes(best) ? read : [best, ...read];
  }

  #bestPassage(memory: number): [number, PassageShares] {
    return this.#candidatesIn(memory)
      .map((passage): [number, PassageShares] => [passage, this.#passageShares(passage)])
      .reduce((best, next) => (sumOf(next[1]) > sumOf(best[1]) ? next : best));
  }

  #passageShares(passage: number): PassageShares {
    const { frozen, near, keywords, slots } = this.#first;
    const { probes, weights } = this.#query;
    const evidence = weights.passageTokens * evidenceOf(probes, this.#passageSimilarities(passage));
    if (!frozen || !near || slots[passage] === -1) {
      const standIn = weights.keywordsAlone * (keywords.passages[passage] as number);
      return { meaning: 0, axis: 0, near: 0, tokens: evidence, keywords: standIn };
    }
    const branchGain = (this.#branchGain(passage) ?? this.#meanBranchGain) - this.#meanBranchGain;
    return {
      meaning: weights.frozen * (frozen.standard[passage] as number),
      axis: weights.branches * branchGain,
      near: weights.near * (near.standard[passage] as number),
      tokens: evidence,
      keywords: 0,
    };
  }

  /** The gated cosine less the frozen one, in the frozen one's deviations. */
  #branchGain(passage: number): number | null {
    const evidence = this.#evidence.get(passage);
    const { frozen } = this.#first;
    if (!evidence || !frozen) return null;
    return (evidence.gatedCosine - frozen.mean) / frozen.deviation - (frozen.standard[passage] as number);
  }

  #passageSimilarities(passage: number): Float32Array {
    const { probes, weights } = this.#query;
    const read = this.#evidence.get(passage)?.matches.similarities;
    return (
      read ?? guessSimilarities(probes, ({ found }) => weights.keywords > 0 && holds(found.passages, passage))
    );
  }

  #memorySimilarities(memory: number): Float32Array {
    let similarities = this.#similaritiesByMemory.get(memory);
    if (!similarities) {
      const passages = this.#candidatesIn(memory).map((passage) => this.#passageSimilarities(passage));
      similarities = bestOf(passages);
      this.#similaritiesByMemory.set(memory, similarities);
    }
    return similarities;
  }

  #names(memory: number): number {
    const { reading, weights } = this.#query;
    if (reading.people.length + reading.places.length === 0) return 0;
    const { people, places, kind } = this.#catalogue.entryAt(memory);
    // In a chat, the people named are mostly the two who write it.
    const hasPerson = kind === 'entry' && people.some((name) => reading.people.includes(name));
    const hasPlace = places.some((name) => reading.places.includes(name));
    return (hasPerson ? weights.person : 0) + (hasPlace ? weights.place : 0);
  }

  #dates(memory: number): number {
    const { reading, weights } = this.#query;
    const asksWhen = reading.asked === 'when' || reading.asked === 'how-long-ago';
    const mentionsDate = this.#catalogue.recordAt(memory).days.length > 2;
    return (
      weights.date * (this.#first.dates?.[memory] ?? 0) +
      (asksWhen && mentionsDate ? weights.mentionsDate : 0)
    );
  }

  /** "Where did you go?" says what its answer is about better than the answer does. */
  #reply(memory: number): number {
    const before = this.#catalogue.layout.before[memory] as number;
    if (before < 0 || !this.#catalogue.recordAt(before).endsInQuestion) return 0;
    const { tokens: _, ...similarity } = this.#passageShares(this.#first.bestPassages[before] as number);
    return this.#query.weights.reply * Math.max(0, sumOf(similarity));
  }
}
