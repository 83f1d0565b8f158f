import type { Collection } from '../../../store/types.ts';
import type { EngineContext } from '../../host/context.ts';

/** A view can hold a query, and only the log, which the user agrees to, may keep those for long. */
const VIEW_LIFETIME_MS = 12 * 3_600_000;

interface StoredView {
  state: unknown;
  savedAt: number;
}

/**
 * What a screen was showing, for Back and reload. Browsers write history state to disk in the clear, so
 * history holds only an id and the state lies here, under the lock.
 */
export interface ViewsApi {
  get(id: string): Promise<unknown>;
  put(id: string, state: unknown): Promise<void>;
}

function hasExpired(view: StoredView): boolean {
  return Date.now() - view.savedAt > VIEW_LIFETIME_MS;
}

export function createViewsApi(context: EngineContext): ViewsApi {
  let sweptAt = 0;

  async function views(): Promise<Collection<StoredView>> {
    const collection = (await context.open()).diary.collection<StoredView>('views');
    if (Date.now() - sweptAt > VIEW_LIFETIME_MS) {
      sweptAt = Date.now();
      const expired = [...(await collection.all())].filter(([, view]) => hasExpired(view));
      if (expired.length > 0) await collection.remove(expired.map(([id]) => id));
    }
    return collection;
  }

  return {
    async get(id) {
      const view = await (await views()).get(id);
      return view && !hasExpired(view) ? view.state : undefined;
    },
    put: async (id, state) => (await views()).put(id, { state, savedAt: Date.now() }),
  };
}
