import { randomId } from '../../../diary/memory.ts';
import { type Gap, gapIn, subjectOfGap } from '../../../knowledge/gaps.ts';
import type { SearchResponse } from '../../../search/types.ts';
import type { OpenDiary } from '../../host/context.ts';
import { diaryLanguage } from '../../host/diary-language.ts';
import { writeLog } from './log.ts';
import { refusalTest } from './refusals.ts';
import { sessionOf } from './session.ts';

/** A query that extends or trims the last one within this time is the same search, still being typed. */
const SAME_SEARCH_MS = 20_000;

/** What the page showed for a search. */
export interface ShownSearch extends Pick<SearchResponse, 'reading' | 'confident'> {
  query: string;
  isNarrowed: boolean;
  shown: string[];
  cited: string[];
}

/** Logs a search that the user has stopped at, and returns what it left unexplained. */
export async function noteSearch(opened: OpenDiary, search: ShownSearch): Promise<Gap | null> {
  const { shown, cited, confident } = search;
  const query = search.query.trim();
  if (query === '') return null;
  const gap = search.isNarrowed ? null : gapIn(query, search, await diaryLanguage());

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

  await writeLog(opened, { type: 'search', query, shown, cited, confident, gap }, session.lastSearch.logId);
  const isSkipped = await refusalTest(opened);
  return gap && (await isSkipped(subjectOfGap(gap))) ? null : gap;
}
