import type { Collection, IndexableType } from 'dexie';
import type { DiaryDatabase, MemoryRow } from './diary-database.ts';
import { isUnreadableValue } from './failures.ts';

/** A row whose value the browser has lost comes back without one, so that it cannot hide the others. */
export async function getRows(db: DiaryDatabase, ids: string[]): Promise<(MemoryRow | undefined)[]> {
  try {
    return await db.memories.bulkGet(ids);
  } catch (error) {
    if (!isUnreadableValue(error)) throw error;
    if (ids.length === 1) return ids.map((id) => ({ id, change: 0, files: [] }));
    return (await Promise.all(ids.map((id) => getRows(db, [id])))).flat();
  }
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
