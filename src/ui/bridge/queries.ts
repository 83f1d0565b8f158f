import {
  keepPreviousData,
  type Query,
  QueryClient,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import { hasCode } from '../../base/errors.ts';
import type { EngineApi, Topic } from '../../engine/contract.ts';
import { engine, onEngineEvent } from './engine.ts';

const UNUSED_LIFETIME_MS = 60_000;

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The engine says when data is stale, and it needs no network.
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: UNUSED_LIFETIME_MS,
      networkMode: 'always',
      // A check that a later search has cut short is asked for again, if the screen still wants it.
      retry: (failures, error) =>
        hasCode(error, 'cancelled') || (failures < 2 && hasCode(error, 'worker-lost')),
    },
    mutations: { networkMode: 'always' },
  },
});

/** In one pass over the cache, which holds a search for each key typed in the last minute. */
function invalidate(queries: Set<Query>): void {
  void queryClient.invalidateQueries({ predicate: (query) => queries.has(query) });
}

function refetchAbout(topic: Topic): void {
  const stale = new Set<Query>();
  for (const query of queryClient.getQueryCache().getAll()) {
    if (!(query.meta?.topics as Topic[] | undefined)?.includes(topic)) continue;
    // A first load cannot be restarted, and its answer may predate the change: load again once it is in.
    const isFirstLoad = query.state.fetchStatus === 'fetching' && query.state.data === undefined;
    if (!isFirstLoad || !query.promise) stale.add(query);
    else
      query.promise.then(
        () => setTimeout(invalidate, 0, new Set([query])),
        () => {},
      );
  }
  invalidate(stale);
}

onEngineEvent((event) => {
  if (event.type === 'restarted') void queryClient.invalidateQueries();
  if (event.type === 'changed') refetchAbout(event.topic);
});

export interface EngineQuery<T> {
  key: readonly unknown[];
  /**
   * The changes that make it stale: `memories` for entries and the catalogue, `knowledge` for names and
   * facts, `index` and `encoder` for what ranks by meaning.
   */
  topics: Topic[];
  /** Must not resolve to undefined. */
  load: () => Promise<T>;
  enabled?: boolean;
  /** Goes on showing the last key's data while a new key loads. */
  keepPrevious?: boolean;
}

export function useEngineQuery<T>({
  key,
  topics,
  load,
  enabled,
  keepPrevious,
}: EngineQuery<T>): UseQueryResult<T> {
  return useQuery({
    queryKey: key,
    queryFn: () => load(),
    meta: { topics },
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

type ArgsOf<Method> = Method extends (...args: infer Args) => unknown ? Args : never;
type ReplyOf<Method> = Method extends (...args: never[]) => Promise<infer Reply> ? Reply : never;

/** A query that is one call to the engine. The call is its key, so no argument can be left out of that. */
export function useEngineCall<Part extends keyof EngineApi, Name extends keyof EngineApi[Part]>(
  part: Part,
  name: Name,
  args: ArgsOf<EngineApi[Part][Name]>,
  options: Omit<EngineQuery<unknown>, 'key' | 'load'>,
): UseQueryResult<ReplyOf<EngineApi[Part][Name]>> {
  const method = engine[part][name] as (...given: unknown[]) => Promise<ReplyOf<EngineApi[Part][Name]>>;
  return useEngineQuery({ ...options, key: [part, name, ...args], load: () => method(...args) });
}
