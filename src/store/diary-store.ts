import type { Memory } from '../diary/memory.ts';
import { digest } from './crypto/secret.ts';
import { createAttachmentStore } from './db/attachments.ts';
import { ChangeLog } from './db/change-log.ts';
import { createCollection } from './db/collections.ts';
import type { Access, AnnouncingAccess, Unlocked } from './db/connection.ts';
import type { RowReader } from './db/damage.ts';
import type { MemoryRow } from './db/diary-database.ts';
import { createFileTextStore } from './db/file-texts.ts';
import { decodeVersions, isLive, versionRowsOf } from './db/memory-rows.ts';
import { addMemories, saveMemory, updateMemories } from './db/saving.ts';
import { getRows, selectRows } from './db/tolerant-reads.ts';
import { eraseAttachment, purgeMemories, setTrashed } from './db/trash.ts';
import type { DiaryStore, TrashedMemory } from './types.ts';

const ROWS_PER_BATCH = 500;

/** Walks all rows in the order of their ids, so one that is edited or trashed meanwhile is met just once. */
export async function* scanRows<T>(
  access: Pick<Access, 'read'>,
  convert: (diary: Unlocked, rows: MemoryRow[]) => Promise<T[]>,
): AsyncGenerator<T[]> {
  for (let lastId: string | undefined = ''; lastId !== undefined; ) {
    const after: string = lastId;
    const { rows, batch } = await access.read(async (diary) => {
      const rows = await selectRows(
        diary.db,
        diary.db.memories.where('id').above(after).limit(ROWS_PER_BATCH),
      );
      return { rows, batch: await convert(diary, rows) };
    });
    if (batch.length > 0) yield batch;
    lastId = rows[ROWS_PER_BATCH - 1]?.id;
  }
}

export function createDiaryStore(access: AnnouncingAccess, reader: RowReader): Omit<DiaryStore, 'inBulk'> {
  const changeLog = new ChangeLog(reader);
  const write: Access['write'] = (work) => access.write(['memories'], work);

  async function liveMemories(diary: Unlocked, rows: (MemoryRow | undefined)[]): Promise<Memory[]> {
    return (await reader.decode(diary, rows.filter(isLive))).map(({ memory }) => memory);
  }

  async function listTrash(diary: Unlocked): Promise<TrashedMemory[]> {
    const rows = await selectRows(diary.db, diary.db.memories.where('bin').equals('trash'));
    return (await reader.decode(diary, rows))
      .map(({ memory, trashedAt }) => ({ memory, trashedAt: trashedAt ?? memory.editedAt }))
      .sort((a, b) => b.trashedAt.localeCompare(a.trashedAt));
  }

  async function damaged(): Promise<string[]> {
    // Reading a row is what notes its damage.
    for await (const _batch of scanRows(access, (diary, rows) => reader.decode(diary, rows)));
    return access.read((diary) => reader.stillDamaged(diary));
  }

  return {
    get: (ids) => access.read(async (diary) => liveMemories(diary, await getRows(diary.db, ids))),
    find: (id) =>
      access.read(async (diary) => (await reader.decode(diary, await getRows(diary.db, [id])))[0] ?? null),
    count: () => access.read(async ({ db }) => (await db.tally()).count),
    scan: () => scanRows(access, liveMemories),
    changesSince: (cursor, limit) => access.read((diary) => changeLog.since(diary, cursor, limit)),
    save: (memory, stay) => write((diary) => saveMemory(diary, memory, stay)),
    add: (memories) => write((diary) => addMemories(diary, memories)),
    update: (ids, change, options) => write((diary) => updateMemories(diary, ids, change, options)),
    versions: (id) =>
      access.read(async ({ db, codec }) => decodeVersions(codec, await versionRowsOf(db, id).toArray())),
    trash: (ids) => write((diary) => setTrashed(diary, ids, new Date().toISOString())),
    restore: (ids) => write((diary) => setTrashed(diary, ids, null)),
    listTrash: () => access.read(listTrash),
    purge: (ids) => write((diary) => purgeMemories(diary, ids)),
    eraseAttachment: (id, attachmentId) => write((diary) => eraseAttachment(diary, id, attachmentId)),
    damaged,
    // A file shows only through the memory that lists it.
    attachments: createAttachmentStore({
      read: (work) => access.read(work),
      write: (work) => access.write([], work),
    }),
    fileTexts: createFileTextStore(access),
    collection: (name) => createCollection(access, reader, name),
    digest: (text) => access.read((diary) => digest(diary, text)),
  };
}
