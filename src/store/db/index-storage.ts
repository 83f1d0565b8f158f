import { deleteDB, type IDBPDatabase, openDB } from 'idb';
import type { Bytes } from '../../base/cipher.ts';
import type { IndexStorage, IndexTable, IndexWrite } from '../../diary/index-storage.ts';
import type { Codec } from '../crypto/codec.ts';
import type { Access, Unlocked } from './connection.ts';
import type { DiaryDatabase } from './diary-database.ts';
import { indexName } from './generations.ts';
import { readAroundLosses } from './tolerant-reads.ts';

export const INDEX_TABLES: IndexTable[] = ['blocks', 'rows'];

export type IndexDatabase = IDBPDatabase<Record<IndexTable, { key: string; value: Bytes }>>;

async function openAsItIs(name: string): Promise<IndexDatabase> {
  const db: IndexDatabase = await openDB(name, 1, {
    upgrade(created) {
      for (const table of INDEX_TABLES) created.createObjectStore(table);
    },
    blocking: () => db.close(),
  });
  if (INDEX_TABLES.every((table) => db.objectStoreNames.contains(table))) return db;
  db.close();
  throw new DOMException('The index has lost a table.', 'NotFoundError');
}

/** An index that will not open is thrown away, since it can be rebuilt. */
export async function openIndexDatabase(generation: number): Promise<IndexDatabase> {
  const name = indexName(generation);
  try {
    return await openAsItIs(name);
  } catch {
    await deleteDB(name);
    return openAsItIs(name);
  }
}

export function readIndex(
  db: IndexDatabase,
  codec: Codec,
  table: IndexTable,
  keys: string[],
): Promise<(Bytes | undefined)[]> {
  function read(some: string[]): Promise<(Bytes | undefined)[]> {
    const { store, done } = db.transaction(table);
    // Each read reports its own failure.
    done.catch(() => undefined);
    return Promise.all(some.map(async (key) => codec.open([table, key], await store.get(key))));
  }
  return readAroundLosses(keys, read, () => undefined);
}

export async function writeIndex(db: IndexDatabase, codec: Codec, writes: IndexWrite[]): Promise<void> {
  const values = await Promise.all(
    writes.map(async ([table, key, value]) => value && codec.seal([table, key], value)),
  );
  const transaction = db.transaction(INDEX_TABLES, 'readwrite', { durability: 'relaxed' });
  const requests = writes.map(([table, key], position) => {
    const value = values[position];
    const store = transaction.objectStore(table);
    return value ? store.put(value, key) : store.delete(key);
  });
  // Only the transaction knows why it was aborted; its requests just say that it was.
  await Promise.all([transaction.done, Promise.allSettled(requests)]).catch((error: unknown) => {
    throw transaction.error ?? error;
  });
}

/** The index's connection lives and dies with the diary's, so that it follows it to a new generation. */
const connections = new WeakMap<DiaryDatabase, Promise<IndexDatabase>>();

export function indexOf({ db, number }: Unlocked): Promise<IndexDatabase> {
  const known = connections.get(db);
  if (known) return known;
  const opening = openIndexDatabase(number);
  connections.set(db, opening);
  db.on(
    'close',
    () =>
      void opening.then(
        (index) => index.close(),
        () => undefined,
      ),
  );
  return opening;
}

export function createIndexStorage(access: Access): IndexStorage {
  const withIndex = <T>(work: (index: IndexDatabase, codec: Codec) => Promise<T>): Promise<T> =>
    access.read(async (diary) => work(await indexOf(diary), diary.codec));
  return {
    keys: (table) => withIndex((index) => index.getAllKeys(table)),
    read: (table, keys) => withIndex((index, codec) => readIndex(index, codec, table, keys)),
    write: (writes) => withIndex((index, codec) => writeIndex(index, codec, writes)),
    clear: () =>
      withIndex(async (index) => {
        const transaction = index.transaction(INDEX_TABLES, 'readwrite');
        await Promise.all([
          ...INDEX_TABLES.map((table) => transaction.objectStore(table).clear()),
          transaction.done,
        ]);
      }),
  };
}
