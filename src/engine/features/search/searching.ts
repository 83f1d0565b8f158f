import { DiaryError, hasCode } from '../../../base/errors.ts';
import { queryProblem } from '../../../diary/query-limit.ts';
import type { Reader } from '../../../diary/reader.ts';
import type { Settings } from '../../../diary/settings.ts';
import { localWallClock, type WallClock } from '../../../diary/when.ts';
import type { Readers, SearchResponse } from '../../../search/types.ts';
import type { OpenDiary, Question } from '../../host/context.ts';
import type { Encoders } from '../../indexing/encoders.ts';
import type { TabIndexing } from '../../indexing/tab-indexing.ts';
import { hemisphereOf } from '../settings/settings.ts';
import type { ReaderPacks } from './readers.ts';

const DEFAULT_LIMIT = 20;
/** A ranking depends on the time. That stands still so long for one text, so that its check shares the ranking. */
const SAME_MOMENT_MS = 5 * 60_000;

export interface SearchServices {
  encoders: Pick<Encoders, 'ready'>;
  readers: ReaderPacks;
}

/** The text that the page last looked for. */
interface Latest {
  text: string;
  at: Date;
  checks: AbortController;
}

export function createSearching(
  indexing: Pick<TabIndexing, 'index' | 'repair'>,
  services: SearchServices,
  settings: () => Promise<Settings>,
): Pick<OpenDiary, 'search' | 'find' | 'check' | 'rehearse' | 'searchedAt'> {
  let searchedAt = 0;
  let latest: Latest = { text: '', at: new Date(0), checks: new AbortController() };

  function nowFor(text: string): WallClock {
    const isSameMoment = text === latest.text && Date.now() - latest.at.getTime() < SAME_MOMENT_MS;
    return localWallClock(isSameMoment ? latest.at : new Date());
  }

  async function respond(
    question: Question,
    readers: Readers,
    signal?: AbortSignal,
  ): Promise<SearchResponse> {
    const problem = queryProblem(question.text);
    if (problem) throw new DiaryError('bad-input', problem);
    const request = {
      ...question,
      now: question.now ?? nowFor(question.text),
      limit: question.limit ?? DEFAULT_LIMIT,
      hemisphere: hemisphereOf((await settings()).hemisphere),
      // The index keeps its last verdict for an equal request, which must end when a reader comes or goes.
      readyReaders: services.readers.ready().map(({ modelId }) => modelId),
    };
    const index = await indexing.index();
    signal?.throwIfAborted();
    try {
      return await index.search(request, services.encoders.ready(), readers, signal);
    } catch (error) {
      if (hasCode(error, 'damaged')) await indexing.repair(index);
      else if (!hasCode(error, 'model-unavailable')) throw error;
      return (await indexing.index()).search(request, null, readers, signal);
    }
  }

  /** A reader that fails is left out, and the others are asked again. */
  async function checked(
    question: Question,
    readers: Reader[],
    signal?: AbortSignal,
  ): Promise<SearchResponse> {
    let failed: Reader | undefined;
    const watched = readers.map(
      (reader): Reader => ({
        ...reader,
        async read(claim, passage) {
          signal?.throwIfAborted();
          return reader.read(claim, passage).catch((cause: unknown) => {
            failed = reader;
            throw new Error('A reader has failed.', { cause });
          });
        },
      }),
    );
    try {
      return await respond(question, watched, signal);
    } catch (error) {
      if (!failed) throw error;
      return checked(
        question,
        readers.filter((reader) => reader !== failed),
        signal,
      );
    }
  }

  return {
    search: async (question) => checked(question, await services.readers.gather()),

    async check(question) {
      const { signal } = latest.checks;
      return checked(question, await services.readers.gather(), signal);
    },

    rehearse: (question) => respond(question, 'later'),
    searchedAt: () => searchedAt,

    find(question) {
      searchedAt = Date.now();
      const { text } = question;
      if (text !== latest.text) {
        latest.checks.abort(new DiaryError('cancelled', 'Another search has begun.'));
        latest = { text, at: new Date(), checks: new AbortController() };
      } else if (Date.now() - latest.at.getTime() >= SAME_MOMENT_MS) latest.at = new Date();
      return respond(question, services.readers.areExpected() ? 'later' : []);
    },
  };
}
