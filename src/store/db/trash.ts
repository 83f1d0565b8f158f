import { DiaryError } from '../../base/errors.ts';
import { hasAttachment, withoutAttachment } from '../../diary/attached.ts';
import { deleteFiles } from './attachments.ts';
import { commit, type Unlocked } from './connection.ts';
import type { DiaryDatabase } from './diary-database.ts';
import {
  decodeMemory,
  decodeVersions,
  encodeMemory,
  encodeVersion,
  filesOf,
  isLive,
  isPresent,
  putRows,
  versionRowsOf,
} from './memory-rows.ts';
import { getRows } from './tolerant-reads.ts';

/** Moves memories into the trash, or out of it for a `trashedAt` of null. Revisions stay as they are. */
export async function setTrashed(
  { db, codec }: Unlocked,
  ids: string[],
  trashedAt: string | null,
): Promise<void> {
  const rows = (await getRows(db, [...new Set(ids)])).filter(isPresent);
  const changes = await Promise.all(
    rows
      .filter((row) => isLive(row) === (trashedAt !== null))
      .map(async (row) => {
        const stored = await decodeMemory(codec, row);
        return stored ? [await encodeMemory(codec, row, { memory: stored.memory, trashedAt })] : [];
      }),
  );
  await commit(db, () => putRows(db, changes.flat()));
}

export async function purgeMemories({ db }: Unlocked, ids: string[]): Promise<void> {
  const purged = new Set(ids);
  const rows = (await getRows(db, [...purged])).filter(isPresent);
  const files = [...new Set(rows.flatMap(filesOf))];
  await commit(db, async () => {
    await putRows(
      db,
      rows.map((before) => ({ before, after: { id: before.id, bin: 'purged', files: [] } })),
    );
    const versionKeys = await db.versions.toCollection().primaryKeys();
    await db.versions.bulkDelete(versionKeys.filter(([id]) => purged.has(id)));
    await deleteUnheldFiles(db, files);
  });
}

export async function eraseAttachment({ db, codec }: Unlocked, id: string, fileId: string): Promise<void> {
  const [row] = await getRows(db, [id]);
  if (!isPresent(row)) return;
  const stored = await decodeMemory(codec, row);
  if (!stored || hasAttachment(stored.memory, fileId)) {
    throw new DiaryError('bad-input', 'The entry still has this file. Remove it there first.');
  }
  const versions = await Promise.all(
    (await decodeVersions(codec, await versionRowsOf(db, id).toArray()))
      .filter((version) => hasAttachment(version, fileId))
      .map((version) => encodeVersion(codec, withoutAttachment(version, fileId))),
  );
  await commit(db, async () => {
    await db.versions.bulkPut(versions);
    await putRows(db, [
      { before: row, after: { ...row, files: filesOf(row).filter((held) => held !== fileId) } },
    ]);
    await deleteUnheldFiles(db, [fileId]);
  });
}

/** Both sides of a conflict show the same photo, so a file goes only with the last memory that has it. */
async function deleteUnheldFiles(db: DiaryDatabase, files: string[]): Promise<void> {
  const holders = await Promise.all(files.map((id) => db.memories.where('files').equals(id).count()));
  await deleteFiles(
    db,
    files.filter((_, index) => holders[index] === 0),
  );
}
