import type { IndexStorage, IndexTable } from '../../memory/index-storage.ts';

/** Reads through to the stored index but keeps writes in memory, for a tab that is not the one indexing. */
export function scratchStorage(stored: IndexStorage): IndexStorage {
  const written: Record<IndexTable, Map<string, Uint8Array | null>> = { blocks: new Map(), rows: new Map() };
  let isCleared = false;
  return {
    async keys(table) {
      const keys = new Set([...(isCleared ? [] : await stored.keys(table)), ...written[table].keys()]);
      return [...keys].filter((key) => written[table].get(key) !== null);
    },

    async read(table, keys) {
      const values = isCleared ? [] : await stored.read(table, keys);
      return keys.map((key, at) =>
        written[table].has(key) ? (written[table].get(key) ?? undefined) : values[at],
      );
    },

    async write(writes) {
      for (const [table, key, value] of writes) written[table].set(key, value);
    },

    async clear() {
      isCleared = true;
      written.blocks.clear();
      written.rows.clear();
    },
  };
}
