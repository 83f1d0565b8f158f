import { mapValues, sum } from 'es-toolkit';
import type { Catalogue } from '../index/catalogue.ts';
import { messagesAround } from '../index/layout.ts';
import { FULL_COVERAGE, isLookUp } from './exact.ts';
import type { FirstPass } from './first-pass.ts';
import { namesMeasure } from './names.ts';
import { PassageScorer } from './passage-scorer.ts';
import type { Query } from './query.ts';
import type { Evidence } from './second-pass.ts';
import { type Measures, type Weights, weigh } from './weights.ts';

/** The parts of a score that are shown, and the weights that make up each. */
const SHARES = {
  meaning: ['frozen'],
  time: ['time'],
  place: ['place'],
  person: ['person'],
  event: ['event'],
  near: ['near'],
  tokens: ['passageTokens', 'memoryTokens'],
  keywords: ['keywords', 'keywordsAlone', 'exact', 'loose'],
  names: ['names'],
  dates: ['date', 'mentionsDate'],
  neighbours: ['conversationTokens', 'reply', 'question', 'nearbyDays'],
  length: ['length'],
} satisfies Record<string, (keyof Weights)[]>;

export type Shares = Record<keyof typeof SHARES, number>;

export interface Scored {
  memory: number;
  /** The one that tells of the event. */
  passage: number;
  measures: Measures;
  shares: Shares;
  /** The sum of the shares. */
  score: number;
}

export type Scorer = (memory: number) => Scored;

export function scoreOf(measures: Measures, weights: Weights): Omit<Scored, 'memory' | 'passage'> {
  const shares = mapValues(SHARES, (names) => weigh(measures, weights, names));
  return { measures, shares, score: sum(Object.values(shares)) };
}

/** Gives any memory its full score. */
export function createScorer(
  catalogue: Catalogue,
  query: Query,
  first: FirstPass,
  evidence: Map<number, Evidence>,
): Scorer {
  const { layout } = catalogue;
  const { keywords, dates } = first;
  const passages = new PassageScorer(layout, query, first, evidence);
  const namesIn = namesMeasure(catalogue, query);
  const wantsExact = isLookUp(query);
  const asksWhen = query.reading.asked === 'when' || query.reading.asked === 'how-long-ago';

  return (memory) => {
    const { days, passageCount, kind, endsInQuestion } = catalogue.recordAt(memory);
    const best = passages.bestIn(memory).measures;
    const inMemory = passages.words.inMemories([memory]);
    const around = messagesAround(layout, memory);
    const question = layout.question[memory] as number;
    // Spreading `best` into a literal would make a slow kind of object, hundreds of times a query.
    const measures: Measures = {
      frozen: best.frozen,
      near: best.near,
      time: best.time,
      place: best.place,
      person: best.person,
      event: best.event,
      keywordsAlone: best.keywordsAlone,
      passageTokens: best.passageTokens,
      memoryTokens: inMemory - best.passageTokens,
      keywords: keywords.memories[memory] as number,
      exact: Number(wantsExact && (keywords.coverage[memory] as number) >= FULL_COVERAGE),
      loose: keywords.loose.get(memory) ?? 0,
      names: namesIn(memory),
      date: dates?.[memory] ?? 0,
      mentionsDate: Number(asksWhen && days.length > 2),
      conversationTokens: around.length > 0 ? passages.words.inMemories([memory, ...around]) - inMemory : 0,
      // "Where did you go?" says what its answer is about better than the answer does.
      reply: question < 0 ? 0 : Math.max(0, passages.bestIn(question).similarity),
      question: Number(kind === 'message' && endsInQuestion),
      nearbyDays: 0,
      length: query.encoding ? Math.log(passageCount) : 0,
    };
    return { memory, passage: passages.tellingIn(memory), ...scoreOf(measures, query.weights) };
  };
}
