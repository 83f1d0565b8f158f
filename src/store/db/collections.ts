import type { Collection as Rows } from 'dexie';
import { DiaryError } from '../../base/errors.ts';
import type { Json } from '../../diary/memory.ts';
import type { StoredRecord } from '../../diary/stored-forms.ts';
import { type CollectionName, isFromNewerRelease } from '../record-schemas.ts';
import type { Collection } from '../types.ts';
import { type AnnouncingAccess, commit, type Unlocked } from './connection.ts';
import type { RecordRow, RowReader } from './damage.ts';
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

export function createCollection<T>(
  access: AnnouncingAccess,
  reader: RowReader,
  name: CollectionName,
): Collection<T> {
  const keyOf = (id: string): PairKey<string> => [name, id];
  const rowsIn = ({ db }: Unlocked): Rows<RecordRow> =>
    db.records.where('key').between(...startingWith(name));

  async function decode(diary: Unlocked, rows: RecordRow[]): Promise<Map<string, T>> {
    const { wellFormed } = await reader.decodeRecords(diary, rows);
    if (wellFormed.some(isFromNewerRelease)) {
      throw new DiaryError('newer-format', `A newer Whenabouts wrote this diary's ${name}. Update the app.`);
    }
    return new Map(wellFormed.map(({ id, value }) => [id, value as T]));
  }

  async function get(diary: Unlocked, id: string): Promise<T | undefined> {
    const row = await diary.db.records.get(keyOf(id));
    return row && (await decode(diary, [row])).get(id);
  }

  const put = (diary: Unlocked, id: string, value: T): Promise<void> =>
    putRecords(diary, [{ collection: name, id, value: value as Json }]);

  return {
    get: (id) => access.read((diary) => get(diary, id)),
    all: () => access.read(async (diary) => decode(diary, await rowsIn(diary).toArray())),
    put: (id, value) => access.write([name], (diary) => put(diary, id, value)),
    update: (id, change) =>
      access.write([name], async (diary) => {
        const value = change(await get(diary, id));
        await put(diary, id, value);
        return value;
      }),
    remove: (ids) =>
      access.write(ids.length > 0 ? [name] : [], ({ db }) =>
        commit(db, () => db.records.bulkDelete(ids.map(keyOf))),
      ),
    async clear() {
      await access.write([name], (diary) => rowsIn(diary).delete());
    },
  };
}
