import type { IndexStorage } from '../../memory/index-storage.ts';

/** An index that lasts as long as the process, for tools and tests. */
export function createMemoryStorage(): IndexStorage {
  const tables = { blocks: new Map<string, Uint8Array>(), rows: new Map<string, Uint8Array>() };
  return {
    keys: async (table) => [...tables[table].keys()],
    read: async (table, keys) => keys.map((key) => tables[table].get(key)),
    async write(writes) {
      for (const [table, key, value] of writes) {
        if (value) tables[table].set(key, value);
        else tables[table].delete(key);
      }
    },
    async clear() {
      tables.blocks.clear();
      tables.rows.clear();
    },
  };
}
