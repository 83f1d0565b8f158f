import { deleteFiles } from './attachments.ts';
import { commit, type Unlocked } from './connection.ts';
import { decodeMemory, encodeMemory, filesOf, isLive, isPresent, putRows } from './memory-rows.ts';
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
    // Both sides of a conflict show the same photo, so a file goes only with the last memory that has it.
    const holders = await Promise.all(files.map((id) => db.memories.where('files').equals(id).count()));
    await deleteFiles(
      db,
      files.filter((_, index) => holders[index] === 0),
    );
  });
}
