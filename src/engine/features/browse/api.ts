import { defineApi } from '../../host/context.ts';
import { createListsApi } from './lists.ts';
import { createNamesApi } from './names.ts';
import { createOnThisDayApi } from './on-this-day.ts';
import { createPhotosApi } from './photos.ts';
import { createTagsApi } from './tags.ts';

/** Wandering through the diary without a query: by time, by person and by place. */
export const createBrowseApi = defineApi((context) => ({
  ...createListsApi(context),
  ...createNamesApi(context),
  ...createOnThisDayApi(context),
  ...createPhotosApi(context),
  ...createTagsApi(context),
  /** The gazetteer is loaded at the first call, which only a map makes. */
  townPins: async () => (await import('./towns.ts')).townPins(context),
}));
