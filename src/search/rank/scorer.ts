import type { QueryReading } from '../../language/reading.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { messagesAround } from '../index/layout.ts';
import { exactBonus, FULL_COVERAGE } from './exact.ts';
import type { FirstPass } from './first-pass.ts';
import { PassageScorer } from './passage-scorer.ts';
import type { Query } from './query.ts';
import type { Evidence } from './second-pass.ts';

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

function namesPerson(catalogue: Catalogue, { people }: QueryReading, memory: number): boolean {
  // In a chat, the people named are mostly the two who write it.
  if (people.length === 0 || catalogue.recordAt(memory).kind === 'message') return false;
  return catalogue.entryAt(memory).people.some((name) => people.includes(name));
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
  const turnShare = (memory: number): number => {
    const { kind, endsInQuestion } = catalogue.recordAt(memory);
    const question = layout.question[memory] as number;
    const asReply = question < 0 ? 0 : weights.reply * Math.max(0, passages.bestIn(question).similarity);
    return asReply + (kind === 'message' && endsInQuestion ? weights.question : 0);
  };

  return (memory) => {
    const { days, passageCount } = catalogue.recordAt(memory);
    const best = passages.bestIn(memory);
    const inMemory = passages.evidenceIn([memory]);
    const support = passages.evidenceIn([memory, ...messagesAround(layout, memory)]);
    const holdsAll = (keywords.coverage[memory] as number) >= FULL_COVERAGE;
    const mentionsDate = days.length > 2;
    const shares: Shares = {
      meaning: best.meaning,
      axis: best.axis,
      near: best.near,
      tokens: weights.passageTokens * best.evidence + weights.memoryTokens * (inMemory - best.evidence),
      keywords:
        best.keywords +
        weights.keywords * (keywords.memories[memory] as number) +
        (holdsAll ? exact : 0) +
        weights.loose * (keywords.loose.get(memory) ?? 0),
      names: namesPerson(catalogue, reading, memory) ? weights.person : 0,
      dates: weights.date * (dates?.[memory] ?? 0) + (asksWhen && mentionsDate ? weights.mentionsDate : 0),
      neighbours: weights.conversationTokens * (support - inMemory) + turnShare(memory),
      length: query.encoding ? weights.length * Math.log(passageCount) : 0,
    };
    const score = Object.values(shares).reduce((sum, share) => sum + share);
    return { memory, passage: best.passage, shares, score, support };
  };
}
