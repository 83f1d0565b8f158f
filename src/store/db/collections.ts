import type { Json } from '../../diary/memory.ts';
import type { StoredRecord } from '../../diary/records.ts';
import type { Collection } from '../types.ts';
import { type Access, commit, type Unlocked } from './connection.ts';
import type { RowReader } from './damage.ts';
import { type PairKey, startingWith } from './diary-database.ts';

export async function putRecords({ db, codec }: Unlocked, records: StoredRecord[]): Promise<void> {
  const rows = await Promise.all(
    records.map(async ({ collection, id, value }) => {
      const key: PairKey<string> = [collection, id];
      return { key, value: await codec.encode(['record', ...key], value) };
    }),
  );
  await commit(db, () => db.records.bulkPut(rows));
}

export function createCollection<T>(access: Access, reader: RowReader, name: string): Collection<T> {
  const keyOf = (id: string): PairKey<string> => [name, id];

  async function get(diary: Unlocked, id: string): Promise<T | undefined> {
    const row = await diary.db.records.get(keyOf(id));
    return row && ((await reader.decodeRecords(diary, [row]))[0]?.value as T | undefined);
  }

  function putMany(diary: Unlocked, records: [string, T][]): Promise<void> {
    return putRecords(
      diary,
      records.map(([id, value]) => ({ collection: name, id, value: value as Json })),
    );
  }

  return {
    get: (id) => access.read((diary) => get(diary, id)),
    all: () =>
      access.read(async (diary) => {
        const rows = await diary.db.records
          .where('key')
          .between(...startingWith(name))
          .toArray();
        return new Map((await reader.decodeRecords(diary, rows)).map(({ id, value }) => [id, value as T]));
      }),
    put: (id, value) => access.write((diary) => putMany(diary, [[id, value]])),
    putMany: (records) => access.write((diary) => putMany(diary, records)),
    update: (id, change) =>
      access.write(async (diary) => {
        const value = change(await get(diary, id));
        await putMany(diary, [[id, value]]);
        return value;
      }),
    remove: (ids) => access.write(({ db }) => commit(db, () => db.records.bulkDelete(ids.map(keyOf)))),
    clear: () =>
      access.write(async ({ db }) => {
        await db.records
          .where('key')
          .between(...startingWith(name))
          .delete();
      }),
  };
}
