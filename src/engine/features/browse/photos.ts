import { uniq } from 'es-toolkit';
import type { Scope } from '../../../catalogue/cards.ts';
import { type PhotoMonth, photoMonthsOf, photosBetween } from '../../../catalogue/photos.ts';
import type { CatalogueEntry } from '../../../diary/catalogue.ts';
import { photosOf } from '../../../diary/glance.ts';
import type { Attachment } from '../../../diary/memory.ts';
import type { WallClock } from '../../../diary/when.ts';
import type { DiaryStore } from '../../../store/types.ts';
import { defineApi } from '../../host/context.ts';
import { cardsIn, openScope } from './catalogue-views.ts';

export interface WallPhoto {
  memoryId: string;
  when: WallClock | null;
  /** Null if its entry could not be read. */
  file: Attachment | null;
}

export const createPhotosApi = defineApi((context) => {
  async function open(asked: Scope): Promise<{ diary: DiaryStore; entries: CatalogueEntry[] }> {
    const { diary, catalogue, scope } = await openScope(context, asked);
    const withPhotos = { ...scope, filters: { ...scope.filters, withPhotos: true } };
    return { diary, entries: cardsIn(catalogue, withPhotos).flat() };
  }

  return {
    /** How many photos each month has, newest first. */
    photoMonths: async (scope: Scope): Promise<PhotoMonth[]> => photoMonthsOf((await open(scope)).entries),

    /** The photos from position `start` up to `end`, which is left out. */
    async photos(scope: Scope, start: number, end: number): Promise<WallPhoto[]> {
      const { diary, entries } = await open(scope);
      const places = photosBetween(entries, start, end);
      const memories = await diary.get(uniq(places.map(({ entry }) => entry.id)));
      const files = new Map(memories.map((memory) => [memory.id, photosOf(memory)]));
      return places.map(({ entry: { id, when }, index }) => ({
        memoryId: id,
        when,
        file: files.get(id)?.[index] ?? null,
      }));
    },
  };
});
