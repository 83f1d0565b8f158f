import { isKeptOut } from '../../../diary/catalogue.ts';
import type { Axis } from '../../../diary/encoding.ts';
import type { Memory } from '../../../diary/memory.ts';
import { languagesToOffer } from '../../../search/blend/english.ts';
import { defineApi, type Question } from '../../host/context.ts';
import { keptOutOf } from '../browse/on-this-day.ts';

export const createSearchApi = defineApi((context) => ({
  /** Never waits for a reader. Where its `checking` is `pending`, `check` gives the verdict. */
  find: async (question: Question) => (await context.open()).find(question),
  /** Rejects with `cancelled` once `find` is asked for another text. */
  check: async (question: Question) => (await context.open()).check(question),

  /** The memories nearest to one, overall or along an axis, without those that the user keeps out. */
  async related(id: string, axis: Axis | null, limit: number): Promise<Memory[]> {
    const opened = await context.open();
    const keptOut = await keptOutOf(opened);
    const index = await opened.index();
    return opened.diary.get(await index.related(id, axis, limit, (entry) => !isKeptOut(entry, keptOut)));
  },

  /** The diary's languages other than English, the commonest first, if it has enough entries in them to matter. */
  otherLanguages: async () => languagesToOffer((await (await context.open()).index()).languages()),

  indexingStatus: async () => (await context.open()).indexingStatus(),
}));
