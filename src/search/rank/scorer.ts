import type { Catalogue } from '../index/catalogue.ts';
import { messagesAround } from '../index/layout.ts';
import { exactBonus, FULL_COVERAGE } from './exact.ts';
import type { FirstPass } from './first-pass.ts';
import { PassageScorer } from './passage-scorer.ts';
import type { Query } from './query.ts';
import type { Evidence } from './second-pass.ts';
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

export type Scorer = (memory: number) => Scored;

function namesShare(catalogue: Catalogue, { reading, weights }: Query, memory: number): number {
  if (reading.people.length + reading.places.length === 0) return 0;
  const { people, places, kind } = catalogue.entryAt(memory);
  // In a chat, the people named are mostly the two who write it.
  const hasPerson = kind === 'entry' && people.some((name) => reading.people.includes(name));
  const hasPlace = places.some((name) => reading.places.includes(name));
  return (hasPerson ? weights.person : 0) + (hasPlace ? weights.place : 0);
}

/** Gives any memory its full score. */
export function createScorer(
  catalogue: Catalogue,
  query: Query,
  first: FirstPass,
  evidence: Map<number, Evidence>,
): Scorer {
  const { layout } = catalogue;
  const { weights, reading } = query;
  const { keywords, dates } = first;
  const passages = new PassageScorer(layout, query, first, evidence);
  const exact = exactBonus(query);
  const asksWhen = reading.asked === 'when' || reading.asked === 'how-long-ago';

  /** "Where did you go?" says what its answer is about better than the answer does. */
  const asReply = (memory: number): number => {
    const question = layout.question[memory] as number;
    return question < 0 ? 0 : Math.max(0, passages.bestIn(question).similarity);
  };

  return (memory) => {
    const { days, passageCount } = catalogue.recordAt(memory);
    const best = passages.bestIn(memory);
    const inMemory = passages.evidenceIn([memory]);
    const support = passages.evidenceIn([memory, ...messagesAround(layout, memory, TUNE.reach)]);
    const wide = TUNE.wide
      ? passages.evidenceIn([memory, ...messagesAround(layout, memory, TUNE.wideReach)]) - support
      : 0;
    const holdsAll = (keywords.coverage[memory] as number) >= FULL_COVERAGE;
    const mentionsDate = days.length > 2;
    const shares: Shares = {
      meaning: best.meaning,
      axis: best.axis,
      near: best.near,
      tokens: weights.passageTokens * best.evidence + weights.memoryTokens * (inMemory - best.evidence),
      keywords:
        best.keywords + weights.keywords * (keywords.memories[memory] as number) + (holdsAll ? exact : 0),
      names: namesShare(catalogue, query, memory),
      dates: weights.date * (dates?.[memory] ?? 0) + (asksWhen && mentionsDate ? weights.mentionsDate : 0),
      neighbours:
        weights.conversationTokens * (support - inMemory) +
        weights.reply * asReply(memory) +
        TUNE.wide * wide +
        (catalogue.recordAt(memory).kind === 'message' && catalogue.recordAt(memory).endsInQuestion
          ? TUNE.isq
          : 0),
      length: query.encoding
        ? weights.length * Math.log(passageCount) +
          TUNE.plen * Math.log((Math.min(40, layout.passageWords[best.passage] as number) + 5) / 45)
        : 0,
    };
    const score = Object.values(shares).reduce((sum, share) => sum + share);
    return { memory, passage: best.passage, shares, score, support };
  };
}
