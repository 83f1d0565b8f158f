import type { Collection, IndexableType } from 'dexie';
import type { DiaryDatabase, MemoryRow } from './diary-database.ts';
import { isUnreadableValue } from './failures.ts';

/** A value that the browser has lost fails its whole read, so the keys are then read one by one. */
export async function readAroundLosses<T>(
  keys: string[],
  read: (keys: string[]) => Promise<T[]>,
  inPlaceOf: (key: string) => T,
): Promise<T[]> {
  try {
    return await read(keys);
  } catch (error) {
    if (!isUnreadableValue(error)) throw error;
    if (keys.length === 1) return keys.map(inPlaceOf);
    return (await Promise.all(keys.map((key) => readAroundLosses([key], read, inPlaceOf)))).flat();
  }
}

/** A row whose value the browser has lost comes back without one, so that it cannot hide the others. */
export function getRows(db: DiaryDatabase, ids: string[]): Promise<(MemoryRow | undefined)[]> {
  return readAroundLosses(
    ids,
    (some) => db.memories.bulkGet(some),
    (id) => ({ id, change: 0, files: [] }),
  );
}

export async function selectRows(
  db: DiaryDatabase,
  query: Collection<MemoryRow, IndexableType>,
): Promise<MemoryRow[]> {
  try {
    return await query.toArray();
  } catch (error) {
    if (!isUnreadableValue(error)) throw error;
    const rows = await getRows(db, (await query.primaryKeys()) as string[]);
    return rows.filter((row) => row !== undefined);
  }
}
