import { deleteFiles, deletePieces } from './attachments.ts';
import { commit, type Unlocked } from './connection.ts';
import { decodeRecord } from './damage.ts';

/** A file is stored before the entry that shows it, so a new one must be left alone. */
const GRACE_MS = 7 * 24 * 60 * 60_000;

/** Content ids of the pieces that belong to no file, or to one that no memory, version or import mentions. */
async function findStrays({ db, codec }: Unlocked): Promise<{ contentId: string; fileId?: string }[]> {
  const held = new Set(await db.memories.orderBy('files').keys());
  const fileIds = new Map((await db.files.toArray()).map((row) => [row.contentId, row.key]));
  const contentIds = new Set((await db.pieces.toCollection().primaryKeys()).map(([contentId]) => contentId));
  const unheld = [...contentIds]
    .map((contentId) => ({ contentId, fileId: fileIds.get(contentId) }))
    .filter(({ fileId }) => fileId === undefined || !held.has(fileId));
  if (unheld.length === 0) return [];
  const records = JSON.stringify(
    await Promise.all((await db.records.toArray()).map((row) => decodeRecord(codec, row))),
  );
  return unheld.filter(({ fileId }) => fileId === undefined || !records.includes(fileId));
}

/** Notes the strays, and deletes those that an earlier sweep noted more than a week ago. */
export async function sweepAttachments(diary: Unlocked): Promise<void> {
  const { db } = diary;
  const now = Date.now();
  const firstSeen = (await db.getMeta('strays')) ?? {};
  const strays = (await findStrays(diary)).map((stray) => ({
    ...stray,
    since: firstSeen[stray.contentId] ?? now,
  }));
  const expired = strays.filter(({ since }) => now - since > GRACE_MS);
  await commit(db, async () => {
    await deleteFiles(
      db,
      expired.flatMap(({ fileId }) => fileId ?? []),
    );
    await Promise.all(expired.map(({ contentId }) => deletePieces(db, contentId)));
    await db.setMeta('strays', Object.fromEntries(strays.map(({ contentId, since }) => [contentId, since])));
  });
}
