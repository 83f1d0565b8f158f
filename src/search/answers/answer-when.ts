import { cite } from '../../diary/citation.ts';
import { dayRangeOf } from '../../diary/when.ts';
import { wallClocksOf } from '../../language/dates/describe.ts';
import type { Language } from '../../language/language.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Hit, SearchRequest } from '../types.ts';
import { dateOfHit, type Tense } from './date-of-hit.ts';
import { type DateAnswer } from './types.ts';

const ABOUT_FUTURE = /\b(?:will|going to|plan(?:s|ned|ning)?|when (?:is|are|do|does))\b/i;
const ABOUT_BEGINNING = /\b(?:start|begin|first|get|adopt|buy|join|move|take up|meet)\b/i;
/** A chat often comes back to a thing long afterwards, so a message's own date needs a clear lead. */
const LEAST_LEAD_OF_MESSAGE_DATE = 4;

function tenseOf(question: string): Tense {
  if (ABOUT_FUTURE.test(question)) return 'future';
  return ABOUT_BEGINNING.test(question) ? 'beginning' : 'past';
}

/** `lead` is how far the hit scores above the best one from another time. */
export function answerWhen(
  hit: Hit,
  lead: number,
  reading: QueryReading,
  request: Pick<SearchRequest, 'now' | 'hemisphere'>,
  language: Language,
): DateAnswer | null {
  const dating = dateOfHit(hit, language, request.hemisphere, tenseOf(reading.text));
  if (!dating) return null;
  if (hit.memory.kind === 'message' && !dating.said && lead < LEAST_LEAD_OF_MESSAGE_DATE) return null;

  const { said } = dating;
  const passage = said
    ? { start: Math.min(said.start, hit.passage.start), end: Math.max(said.end, hit.passage.end) }
    : hit.passage;
  return {
    kind: reading.asked === 'how-long-ago' ? 'how-long-ago' : 'when',
    order: reading.order,
    ...wallClocksOf(dating),
    daysAgo: dayRangeOf(request.now).to - Math.round((dating.from + dating.to) / 2),
    said: said && hit.memory.text.slice(said.start, said.end),
    citations: [cite({ memory: hit.memory, passage })],
  };
}
