import { createListsApi, type ListsApi } from '../browse/lists.ts';
import { createNamesApi, type NamesApi } from '../browse/names.ts';
import { createOnThisDayApi, type OnThisDayApi } from '../browse/on-this-day.ts';
import { createTagsApi, type TagsApi } from '../browse/tags.ts';
import type { EngineContext } from '../context.ts';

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
