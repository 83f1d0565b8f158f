import type { Json } from '../memory/memory.ts';
import type { StoredRecord } from '../memory/records.ts';
import type { Codec } from './codec.ts';
import { type Access, commit, type Unlocked } from './connection.ts';
import { type PairKey, startingWith, type ValueRow } from './diary-database.ts';
import type { Collection } from './types.ts';

/** The readable ones. */
export async function decodeRecords(
  codec: Codec,
  rows: ValueRow<PairKey<string>>[],
): Promise<StoredRecord[]> {
  const records = await Promise.all(
    rows.map(({ key: [collection, id], value }) =>
      codec.decode(['record', collection, id], value, (decoded) => ({
        collection,
        id,
        value: decoded as Json,
      })),
    ),
  );
  return records.filter((record) => record !== undefined);
}

export async function putRecords({ db, codec }: Unlocked, records: StoredRecord[]): Promise<void> {
  const rows = await Promise.all(
    records.map(async ({ collection, id, value }) => {
      const key: PairKey<string> = [collection, id];
      return { key, value: await codec.encode(['record', ...key], value) };
    }),
  );
  await commit(db, () => db.records.bulkPut(rows));
}

export function createCollection<T>(access: Access, name: string): Collection<T> {
  const keyOf = (id: string): PairKey<string> => [name, id];

  async function get({ db, codec }: Unlocked, id: string): Promise<T | undefined> {
    const row = await db.records.get(keyOf(id));
    return codec.decode(['record', name, id], row?.value, (value) => value as T);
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
      access.read(async ({ db, codec }) => {
        const rows = await db.records
          .where('key')
          .between(...startingWith(name))
          .toArray();
        return new Map((await decodeRecords(codec, rows)).map(({ id, value }) => [id, value as T]));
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
