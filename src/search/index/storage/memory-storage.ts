import type { IndexStorage, IndexTable } from '../../../diary/index-storage.ts';

/** Keeps writes in memory: for tools, and over the stored index for a tab that is not the one indexing. */
export function createMemoryStorage(stored?: IndexStorage): IndexStorage {
  const written: Record<IndexTable, Map<string, Uint8Array | null>> = { blocks: new Map(), rows: new Map() };
  let beneath = stored;
  return {
    async keys(table) {
      const keys = new Set([...((await beneath?.keys(table)) ?? []), ...written[table].keys()]);
      return [...keys].filter((key) => written[table].get(key) !== null);
    },
    async read(table, keys) {
      const values = await beneath?.read(table, keys);
      const own = written[table];
      return keys.map((key, at) => (own.has(key) ? (own.get(key) ?? undefined) : values?.[at]));
    },
    async write(writes) {
      for (const [table, key, value] of writes) written[table].set(key, value);
    },
    async clear() {
      beneath = undefined;
      for (const table of Object.values(written)) table.clear();
    },
  };
}
