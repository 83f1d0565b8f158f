import { dayRangeOf } from '../../memory/when.ts';
import type { QueryReading } from '../query/reading.ts';
import { wallClocksOf } from '../query/when/describe.ts';
import type { Hit, SearchRequest } from '../types.ts';
import { dateOfHit } from './date-of-hit.ts';
import { cite, type DateAnswer } from './types.ts';

const ABOUT_FUTURE = /\b(?:will|going to|plan(?:s|ned|ning)?|when (?:is|are|do|does))\b/i;
/** Among hits this close to the best, one that says when it happened is the better witness. */
const NEARLY_AS_GOOD_SCORE = 0.5;

export function answerWhen(
  hits: Hit[],
  reading: QueryReading,
  request: Pick<SearchRequest, 'now' | 'hemisphere'>,
): DateAnswer | null {
  const [best] = hits;
  if (!best) return null;
  const rivals = reading.order
    ? [best]
    : hits.filter(({ score }) => best.score - score < NEARLY_AS_GOOD_SCORE);
  const datings = rivals.map((hit) => ({
    hit,
    dating: dateOfHit(hit, request.hemisphere, ABOUT_FUTURE.test(reading.text)),
  }));
  const { hit, dating } = datings.find((each) => each.dating?.said) ?? datings[0] ?? {};
  if (!hit || !dating) return null;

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
