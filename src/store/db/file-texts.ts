import { difference } from 'es-toolkit';
import * as v from 'valibot';
import { type FileReaderName, type FileText, fileTextSchema } from '../../diary/file-text.ts';
import type { Codec } from '../crypto/codec.ts';
import type { FileTextStore } from '../types.ts';
import { decodeFile } from './attachments.ts';
import { type AnnouncingAccess, commit, type Unlocked } from './connection.ts';
import { type FileTextRow, type PairKey, startingWith } from './diary-database.ts';
import { isLive, putRows } from './memory-rows.ts';
import { readAroundLosses, selectRows } from './tolerant-reads.ts';

type Change = (current: FileText | undefined) => FileText;

function decode(codec: Codec, row: FileTextRow | undefined): Promise<FileText | undefined> | undefined {
  return row && codec.decode(['file-text', ...row.key], row.value, (value) => v.parse(fileTextSchema, value));
}

/** A damaged one is left out, and its entry is searched without it. */
async function textsOf({ db, codec }: Unlocked, fileIds: string[]): Promise<FileText[]> {
  const rowsOf = (id: string): Promise<FileTextRow[]> =>
    db.fileTexts
      .where('key')
      .between(...startingWith(id))
      .toArray();
  const rows = await readAroundLosses(
    [...new Set(fileIds)],
    (ids) => Promise.all(ids.map(rowsOf)),
    () => [],
  );
  const texts = await Promise.all(rows.flat().map(async (row) => decode(codec, row)));
  return texts.filter((text) => text !== undefined);
}

async function update(
  diary: Unlocked,
  key: PairKey<FileReaderName>,
  change: Change,
  changesWords: boolean,
): Promise<FileText | null> {
  const { db, codec } = diary;
  const [fileId, by] = key;
  // The file may have been deleted for good while it was being read.
  if (!(await db.files.get(fileId))) return null;
  const current = (await textsOf(diary, [fileId])).find((text) => text.by === by);
  const text = v.parse(fileTextSchema, { ...change(current), fileId, by });
  const value = await codec.encode(['file-text', ...key], text);
  const holders = changesWords ? await selectRows(db, db.memories.where('files').equals(fileId)) : [];
  await commit(db, async () => {
    await db.fileTexts.put({ key, value, ...(text.state !== 'partial' && { finishedBy: by }) });
    // The index follows the change log, so the memories that hold the file enter it again, as they are.
    await putRows(
      db,
      holders.filter((row) => isLive(row) && row.value).map((row) => ({ before: row, after: row })),
    );
  });
  return text;
}

export function createFileTextStore(access: AnnouncingAccess): FileTextStore {
  return {
    of: async (fileIds) => (fileIds.length === 0 ? [] : access.read((diary) => textsOf(diary, fileIds))),
    update: (fileId, by, change, { changesWords } = { changesWords: true }) =>
      access.write(changesWords ? ['memories', 'file-texts'] : ['file-texts'], (diary) =>
        update(diary, [fileId, by], change, changesWords),
      ),
    unfinished: (by) =>
      access.read(async ({ db }) => {
        const held = (await db.memories.orderBy('files').keys()) as string[];
        if (held.length === 0) return [];
        const finished = await db.fileTexts.where('finishedBy').equals(by).primaryKeys();
        return difference(
          [...new Set(held)],
          finished.map(([fileId]) => fileId),
        );
      }),
    describe: (fileIds) =>
      access.read(async ({ db, codec }) => {
        const rows = (await db.files.bulkGet(fileIds)).filter((row) => row !== undefined);
        const files = await Promise.all(rows.map((row) => decodeFile(codec, row)));
        return files.flatMap((file) => file?.attachment ?? []);
      }),
  };
}
