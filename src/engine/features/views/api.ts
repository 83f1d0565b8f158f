import type { RecordIn } from '../../../store/record-schemas.ts';
import type { Collection } from '../../../store/types.ts';
import { defineApi } from '../../host/context.ts';

/** A view can hold a query, and only the log, which the user agrees to, may keep those for long. */
const VIEW_LIFETIME_MS = 12 * 3_600_000;

type StoredView = RecordIn<'views'>;

function hasExpired(view: StoredView): boolean {
  return Date.now() - view.savedAt > VIEW_LIFETIME_MS;
}

/**
 * What a screen was showing, for Back and reload. Browsers write history state to disk in the clear, so
 * history holds only an id and the state lies here, under the lock.
 */
export const createViewsApi = defineApi((context) => {
  let sweptAt = 0;

  async function views(): Promise<Collection<StoredView>> {
    const collection = (await context.open()).diary.collection('views');
    if (Date.now() - sweptAt > VIEW_LIFETIME_MS) {
      sweptAt = Date.now();
      const expired = [...(await collection.all())].filter(([, view]) => hasExpired(view));
      if (expired.length > 0) await collection.remove(expired.map(([id]) => id));
    }
    return collection;
  }

  return {
    async get(id: string): Promise<unknown> {
      const view = await (await views()).get(id);
      return view && !hasExpired(view) ? view.state : undefined;
    },
    put: async (id: string, state: unknown) => (await views()).put(id, { state, savedAt: Date.now() }),
  };
});
