import { isKeptOut } from '../../../diary/catalogue.ts';
import type { Axis } from '../../../diary/encoding.ts';
import type { Memory } from '../../../diary/memory.ts';
import type { SearchResponse } from '../../../search/types.ts';
import type { EngineContext, Question } from '../../host/context.ts';
import type { IndexingStatus } from '../../host/events.ts';
import { keptOutOf } from '../browse/on-this-day.ts';

export interface SearchApi {
  find(question: Question): Promise<SearchResponse>;
  /** The memories nearest to one, overall or along an axis, without those that the user keeps out. */
  related(id: string, axis: Axis | null, limit: number): Promise<Memory[]>;
  indexingStatus(): Promise<IndexingStatus>;
}

export function createSearchApi(context: EngineContext): SearchApi {
  return {
    find: async (question) => (await context.open()).search(question),

    async related(id, axis, limit) {
      const opened = await context.open();
      const keptOut = await keptOutOf(opened);
      const index = await opened.index();
      return opened.diary.get(await index.related(id, axis, limit, (entry) => !isKeptOut(entry, keptOut)));
    },

    indexingStatus: async () => (await context.open()).indexingStatus(),
  };
}
