import { randomId } from '../../memory/memory.ts';
import { localWallClock } from '../../memory/when.ts';
import { answerOf, hitsNeededFor } from '../../search/answers/answer.ts';
import type { Answer } from '../../search/answers/types.ts';
import { type Gap, gapIn, subjectOfGap } from '../../search/facts/gaps.ts';
import type { OpenDiary, Question } from '../context.ts';
import { hemisphereOf } from '../settings.ts';
import { writeLog } from './log.ts';
import { refusalTest } from './refusals.ts';
import { sessionOf } from './session.ts';

/** A query that extends or trims the last one within this time is the same search, still being typed. */
const SAME_SEARCH_MS = 20_000;

export async function answerQuestion(opened: OpenDiary, question: Question): Promise<Answer | null> {
  const limit = hitsNeededFor(question.text);
  if (limit === 0) return null;
  const now = question.now ?? localWallClock();
  const response = await opened.search({ ...question, now, limit, sort: 'best' });
  const hemisphere = hemisphereOf((await opened.settings()).hemisphere);
  return answerOf(response, { now, hemisphere }, (await opened.index()).names());
}

/** Logs a search that the user has stopped at, and returns what it left unexplained. */
export async function noteSearch(opened: OpenDiary, question: Question): Promise<Gap | null> {
  const query = question.text.trim();
  if (query === '') return null;
  const response = await opened.search(question);
  const answer = await answerQuestion(opened, question);
  const isNarrowed = Object.values(question.filters ?? {}).some(Boolean);
  const gap = isNarrowed ? null : gapIn(query, response);

  const session = sessionOf(opened);
  const last = session.lastSearch;
  const isSame =
    last &&
    Date.now() - last.atMs < SAME_SEARCH_MS &&
    (query.startsWith(last.query) || last.query.startsWith(query));
  if (isSame) session.gaps.delete(last.query);
  session.gaps.delete(query);
  if (gap) session.gaps.set(query, gap);
  session.lastSearch = { logId: isSame ? last.logId : randomId(), query, atMs: Date.now() };

  const shown = response.hits.map(({ memory }) => memory.id);
  const cited = answer?.citations.map(({ memoryId }) => memoryId) ?? [];
  await writeLog(
    opened,
    { type: 'search', query, shown, cited, confident: response.confident, gap },
    session.lastSearch.logId,
  );
  const isSkipped = await refusalTest(opened);
  return gap && (await isSkipped(subjectOfGap(gap))) ? null : gap;
}
