import { createListsApi, type ListsApi } from '../browse/lists.ts';
import type { EngineContext } from '../context.ts';

/** Wandering through the diary without a query: by time, by person and by place. */
export interface BrowseApi extends ListsApi {}

export function createBrowseApi(context: EngineContext): BrowseApi {
  return { ...createListsApi(context) };
}
