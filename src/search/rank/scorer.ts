import type { Axis } from '../../diary/encoding.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { messagesAround } from '../index/layout.ts';
import { FULL_COVERAGE, isLookUp } from './exact.ts';
import type { FirstPass } from './first-pass.ts';
import { namesMeasure } from './names.ts';
import { PassageScorer } from './passage-scorer.ts';
import type { Query } from './query.ts';
import type { Evidence } from './second-pass.ts';
import type { Measures, Weights } from './weights.ts';

/** The parts of a score that are shown. Written out, since it runs hundreds of times a key. */
function sharesOf(m: Measures, w: Weights): Shares {
  return {
    meaning: w.frozen * m.frozen,
    time: w.time * m.time,
    place: w.place * m.place,
    person: w.person * m.person,
    event: w.event * m.event,
    near: w.near * m.near,
    tokens: w.passageTokens * m.passageTokens + w.memoryTokens * m.memoryTokens,
    keywords:
      w.keywords * m.keywords + w.keywordsAlone * m.keywordsAlone + w.exact * m.exact + w.loose * m.loose,
    names: w.names * m.names,
    dates: w.date * m.date + w.mentionsDate * m.mentionsDate,
    neighbours:
      w.conversationTokens * m.conversationTokens +
      w.reply * m.reply +
      w.question * m.question +
      w.nearbyDays * m.nearbyDays,
    length: w.length * m.length,
  };
}

export type Shares = Record<
  'meaning' | Axis | 'near' | 'tokens' | 'keywords' | 'names' | 'dates' | 'neighbours' | 'length',
  number
>;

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

export function scoredFrom(memory: number, passage: number, measures: Measures, weights: Weights): Scored {
  const shares = sharesOf(measures, weights);
  const { meaning, time, place, person, event, near, tokens, keywords, names, dates, neighbours, length } =
    shares;
  const score =
    meaning + time + place + person + event + near + tokens + keywords + names + dates + neighbours + length;
  return { memory, passage, measures, shares, score };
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
    return scoredFrom(memory, passages.tellingIn(memory), measures, query.weights);
  };
}
