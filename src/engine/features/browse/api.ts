import type { EngineContext } from '../../host/context.ts';
import { createListsApi, type ListsApi } from './lists.ts';
import { createNamesApi, type NamesApi } from './names.ts';
import { createOnThisDayApi, type OnThisDayApi } from './on-this-day.ts';
import { createTagsApi, type TagsApi } from './tags.ts';

/** Wandering through the diary without a query: by time, by person and by place. */
export interface BrowseApi extends ListsApi, NamesApi, OnThisDayApi, TagsApi {}

export function createBrowseApi(context: EngineContext): BrowseApi {
  return {
    ...createListsApi(context),
    ...createNamesApi(context),
    ...createOnThisDayApi(context),
    ...createTagsApi(context),
  };
}
