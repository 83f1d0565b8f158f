import type { NameBook } from '../names/name-book.ts';
import { createDraft, toWords } from '../query/draft.ts';
import { readOrder, readQuestion } from '../query/read-question.ts';
import type { SearchRequest, SearchResponse } from '../types.ts';
import { answerCount } from './answer-count.ts';
import { answerWhere, answerWho } from './answer-names.ts';
import { answerWhen } from './answer-when.ts';
import type { Answer } from './types.ts';

const HITS_FOR_ONE_FACT = 10;
const HITS_FOR_A_COUNT = 300;

/** How many hits an answer to this text would need: 0 if it is no question, so that no search is wasted on it. */
export function hitsNeededFor(text: string): number {
  const draft = { ...createDraft([]), words: toWords(text) };
  const asked = readQuestion(draft);
  if (asked === 'how-often') return HITS_FOR_A_COUNT;
  return asked !== null || readOrder(draft, asked) !== null ? HITS_FOR_ONE_FACT : 0;
}

/** A short answer worked out from a search's best hits, or null where they are too weak to bear one. */
export function answerOf(
  { reading, hits, confident }: SearchResponse,
  request: Pick<SearchRequest, 'now' | 'hemisphere'>,
  book: NameBook,
): Answer | null {
  const good = hits.filter(({ isGood }) => isGood);
  const [best] = good;
  if (!confident || !best || reading.topic + (reading.when?.label ?? '') === '') return null;
  switch (reading.asked) {
    case 'how-often':
      return reading.topic === '' ? null : answerCount(good, reading, book, request.hemisphere);
    case 'where':
      return answerWhere(best, reading, book);
    case 'who':
      return answerWho(best, reading, book);
    default:
      return reading.asked === null && reading.order === null ? null : answerWhen(good, reading, request);
  }
}
