import type { Reader } from '../../diary/reader.ts';
import { dayRangeOf, type WallClock } from '../../diary/when.ts';
import { wallClocksOf } from '../../language/dates/describe.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Readable } from '../check/cues.ts';
import { claimOf, isOccasion } from '../check/read-entry.ts';
import { orderOfOccasions, type Verdict } from '../check/verdict.ts';
import type { SearchRequest } from '../types.ts';
import { answerInWords } from './answer-words.ts';
import { type Occasion, occasionsOf, tellingOf } from './occasions.ts';
import { type Answer, type DateAnswer, RIVAL_ODDS } from './types.ts';

function dateAnswer(occasion: Occasion, { asked, order }: QueryReading, now: WallClock): DateAnswer {
  const { from, to, odds, citation } = occasion;
  return {
    kind: asked === 'how-long-ago' ? 'how-long-ago' : 'when',
    order,
    ...wallClocksOf(occasion),
    daysAgo: dayRangeOf(now).to - Math.round((from + to) / 2),
    said: citation.mark ? citation.quote.slice(citation.mark.start, citation.mark.end) : null,
    odds,
    citations: [citation],
  };
}

/** The occasions that answer "when": the first or the last, or else the surest and any that is about as sure. */
function chosen(occasions: Occasion[], order: QueryReading['order']): Occasion[] {
  if (order !== null) return order === 'first' ? occasions.slice(0, 1) : occasions.slice(-1);
  const [best, rival] = occasions.toSorted((a, b) => b.odds - a.odds);
  if (!best) return [];
  return rival && rival.odds >= best.odds - RIVAL_ODDS ? [best, rival] : [best];
}

/** Short answers from the entries that a reader is sure of. */
export async function answersOf(
  ranked: Readable,
  { decisive, visits }: Verdict,
  reader: Reader,
  { now, hemisphere }: Pick<SearchRequest, 'now' | 'hemisphere'>,
): Promise<Answer[]> {
  const { reading } = ranked.query;
  const { asked, order } = reading;
  if (asked === null && order === null) return [];
  if (claimOf(reading).kind === 'words') {
    // Entries were read in order of date, and only the one that was reached last is the first or last time.
    return answerInWords(ranked, orderOfOccasions(ranked) ? decisive.slice(-1) : decisive, reader);
  }

  const happened = decisive.filter((each) => each.isGood && isOccasion(each));
  // With a doubtful occasion before it, the first sure one may not be the first.
  if (order !== null && happened[0]?.isSure === false) return [];
  const tellings = [
    ...happened.filter(({ isSure }) => isSure).map((each) => ({ ...tellingOf(each), odds: each.odds })),
    ...visits.map(({ memory, sentence }) => ({
      memory,
      passage: sentence,
      sentence,
      pointed: null,
      odds: Infinity,
    })),
  ];
  const occasions = occasionsOf(tellings, ranked, hemisphere);
  if (asked !== 'how-often') return chosen(occasions, order).map((each) => dateAnswer(each, reading, now));
  const odds = Math.min(...occasions.map((each) => each.odds));
  return occasions.length > 0
    ? [{ kind: 'how-often', odds, citations: occasions.map(({ citation }) => citation) }]
    : [];
}
