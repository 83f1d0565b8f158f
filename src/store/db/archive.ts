import { isBlank, type Memory } from '../../diary/memory.ts';
import type { EntryRecord } from '../../diary/stored-forms.ts';
import { readSecret } from '../crypto/secret.ts';
import { scanRows } from '../diary-store.ts';
import type { CollectionName } from '../record-schemas.ts';
import type { Archive, FoundEntry } from '../types.ts';
import { decodeFile } from './attachments.ts';
import { cursorOf } from './change-log.ts';
import { putRecords } from './collections.ts';
import { type AnnouncingAccess, commit, type Unlocked } from './connection.ts';
import type { RowReader } from './damage.ts';
import { type MemoryRow, startingWith } from './diary-database.ts';
import {
  decodeMemory,
  decodeVersions,
  encodeMemory,
  encodeVersion,
  isPresent,
  putRows,
  versionRowsOf,
} from './memory-rows.ts';
import { getRows } from './tolerant-reads.ts';

export async function isEmpty({ db, codec }: Unlocked): Promise<boolean> {
  if ((await db.tally()).count > 0) return false;
  for (const id of await db.memories.where('bin').equals('trash').primaryKeys()) {
    const [row] = await getRows(db, [id]);
    const stored = row && (await decodeMemory(codec, row));
    if (!stored || !isBlank(stored.memory)) return false;
  }
  return true;
}

/** The versions of a run of rows in the order of their ids, in one read. */
async function versionsOfRun({ db, codec }: Unlocked, rows: MemoryRow[]): Promise<Map<string, Memory[]>> {
  const [first, last] = [rows[0], rows.at(-1)];
  const byId = new Map<string, Memory[]>();
  if (!first || !last) return byId;
  const stored = await db.versions.where('key').between([first.id], startingWith(last.id)[1]).toArray();
  for (const version of await decodeVersions(codec, stored)) {
    byId.set(version.id, [...(byId.get(version.id) ?? []), version]);
  }
  return byId;
}

async function findEntries({ db, codec }: Unlocked, ids: string[]): Promise<Map<string, FoundEntry>> {
  const rows = (await getRows(db, ids)).filter(isPresent);
  const found = rows.map(async (row): Promise<[string, FoundEntry]> => {
    const versions = await decodeVersions(codec, await versionRowsOf(db, row.id).toArray());
    const stored = await decodeMemory(codec, row);
    return [row.id, stored ? { ...stored, versions } : { memory: null, versions }];
  });
  return new Map(await Promise.all(found));
}

async function putEntries({ db, codec }: Unlocked, entries: EntryRecord[]): Promise<void> {
  const rows = await getRows(
    db,
    entries.map(({ memory }) => memory.id),
  );
  const changes = await Promise.all(
    entries.map((entry, index) => encodeMemory(codec, rows[index], entry, entry.versions)),
  );
  const versions = await Promise.all(
    entries.flatMap((entry) => entry.versions.map((version) => encodeVersion(codec, version))),
  );
  await commit(db, async () => {
    await Promise.all(rows.filter(isPresent).map(({ id }) => versionRowsOf(db, id).delete()));
    await db.versions.bulkPut(versions);
    await putRows(db, changes);
  });
}

export function createArchive(access: AnnouncingAccess, reader: RowReader): Archive {
  return {
    isEmpty: () => access.read(isEmpty),
    identity: () =>
      access.read(async (diary) => ({
        diaryId: diary.header.diaryId,
        secret: await readSecret(diary),
        cursor: cursorOf(diary, (await diary.db.tally()).lastChange),
      })),
    entries: () =>
      scanRows(access, async (diary, rows) => {
        const versions = await versionsOfRun(diary, rows);
        const stored = await reader.decode(diary, rows);
        return stored.map((entry) => ({ ...entry, versions: versions.get(entry.memory.id) ?? [] }));
      }),
    mergeEntries: (ids, decide) =>
      access.write(['memories'], async (diary) => putEntries(diary, decide(await findEntries(diary, ids)))),
    records: () =>
      access.read(
        async (diary) => (await reader.decodeRecords(diary, await diary.db.records.toArray())).readable,
      ),
    putRecords: (records) =>
      access.write(
        records.map(({ collection }) => collection as CollectionName),
        (diary) => putRecords(diary, records),
      ),
    attachments: () =>
      access.read(async ({ db, codec }) => {
        const files = await Promise.all((await db.files.toArray()).map((row) => decodeFile(codec, row)));
        return files.flatMap((file) => file?.attachment ?? []);
      }),
    descendFrom: (cursor) =>
      access.write([], async ({ db }) => {
        await db.setMeta('ancestry', { cursor, change: (await db.tally()).lastChange });
      }),
    noticedDamage: () => access.read((diary) => reader.stillDamaged(diary)),
    damagedRecords: () =>
      access.read((diary) => reader.stillDamagedRecords(diary)) as Promise<[CollectionName, string][]>,
    sweepAttachments: async () => access.write([], (await import('./sweep.ts')).sweepAttachments),
  };
}
