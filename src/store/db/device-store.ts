import { type IDBPDatabase, openDB } from 'idb';
import type { DeviceStore } from '../types.ts';
import { explained } from './failures.ts';

export const DEVICE_DATABASE = 'whenabouts-device';
const TABLE = 'facts';

/** Facts are few and seldom read, so each use opens a connection of its own and none can go stale. */
async function withDatabase<T>(work: (db: IDBPDatabase) => Promise<T>): Promise<T> {
  let db: IDBPDatabase | undefined;
  try {
    db = await openDB(DEVICE_DATABASE, 1, { upgrade: (created) => void created.createObjectStore(TABLE) });
    return await work(db);
  } catch (error) {
    throw explained(error);
  } finally {
    db?.close();
  }
}

export function createDeviceStore(): DeviceStore {
  return {
    get: <T>(key: string) => withDatabase((db) => db.get(TABLE, key) as Promise<T | undefined>),
    set: (key, value) =>
      withDatabase(async (db) => {
        // Strict, because a note that something is starting must outlive the crash that it warns of.
        const { store, done } = db.transaction(TABLE, 'readwrite', { durability: 'strict' });
        await Promise.all([store.put(value, key), done]);
      }),
  };
}
