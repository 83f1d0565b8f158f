import * as v from 'valibot';
import { DiaryError } from '../../base/errors.ts';
import { chunksOf, piecesOf, streamOf, streamOfBlob } from '../../base/pieces.ts';
import { FILE_READERS } from '../../diary/file-text.ts';
import { type Attachment, randomId } from '../../diary/memory.ts';
import type { Codec } from '../crypto/codec.ts';
import type { AttachmentStore, FileContent } from '../types.ts';
import { type Access, commit, type Unlocked } from './connection.ts';
import { type DiaryDatabase, type PairKey, startingWith, type ValueRow } from './diary-database.ts';
import { isUnreadableValue } from './failures.ts';

/** Most photos fit in one piece, and so in one transaction. */
const PIECE_BYTES = 4 * 1024 * 1024;
/** A growing file's last piece is written again with each addition, so its pieces are small. */
const GROWING_PIECE_BYTES = 128 * 1024;

const fileSchema = v.object({
  attachment: v.object({ id: v.string(), name: v.string(), mediaType: v.string(), size: v.number() }),
  pieceCount: v.number(),
  /** The size of each piece but the last, unless it is `PIECE_BYTES`. */
  pieceBytes: v.optional(v.number()),
});

type StoredFile = v.InferOutput<typeof fileSchema>;

export function decodeFile(codec: Codec, row: ValueRow<string>): Promise<StoredFile | undefined> {
  return codec.decode(['file', row.key], row.value, (value) => v.parse(fileSchema, value));
}

export function deletePieces(db: DiaryDatabase, contentId: string): Promise<number> {
  return db.pieces
    .where('key')
    .between(...startingWith(contentId))
    .delete();
}

/** Call it inside `commit`. */
export async function deleteFiles(db: DiaryDatabase, ids: string[]): Promise<void> {
  const rows = (await db.files.bulkGet(ids)).filter((row) => row !== undefined);
  await Promise.all(rows.map(({ contentId }) => deletePieces(db, contentId)));
  await db.fileTexts.bulkDelete(ids.flatMap((id) => FILE_READERS.map((by): PairKey<string> => [id, by])));
  await db.files.bulkDelete(ids);
}

/** The file's own record goes in with the last piece, so a file is either whole or absent. */
async function putPiece(
  { db, codec }: Unlocked,
  contentId: string,
  file: StoredFile,
  bytes: Uint8Array,
): Promise<void> {
  const key: [string, number] = [contentId, file.pieceCount - 1];
  const piece = { key, value: await codec.seal(['piece', ...key], bytes) };
  const { id } = file.attachment;
  const value = bytes.length < PIECE_BYTES ? await codec.encode(['file', id], file) : null;
  await commit(db, async () => {
    await db.pieces.put(piece);
    if (!value) return;
    const replaced = await db.files.get(id);
    if (replaced && replaced.contentId !== contentId) await deletePieces(db, replaced.contentId);
    await db.files.put({ key: id, contentId, value });
  });
}

async function putFile(
  access: Access,
  content: ReadableStream<Uint8Array>,
  attachment: Attachment,
): Promise<Attachment> {
  const contentId = randomId();
  const file = { attachment, pieceCount: 0 };
  try {
    for await (const bytes of piecesOf(chunksOf(content), PIECE_BYTES)) {
      file.attachment.size += bytes.length;
      file.pieceCount++;
      await access.write((diary) => putPiece(diary, contentId, file, bytes));
    }
    return file.attachment;
  } catch (error) {
    // If this fails too, the next sweep takes them.
    await access.write(({ db }) => deletePieces(db, contentId)).catch(() => undefined);
    throw error;
  }
}

const damagedError = (): DiaryError =>
  new DiaryError('damaged', 'This attachment is damaged and cannot be read.');

async function appendTo({ db, codec }: Unlocked, known: Attachment, bytes: Uint8Array): Promise<Attachment> {
  const row = await db.files.get(known.id);
  const size = row ? (await decodeFile(codec, row))?.attachment.size : 0;
  if (size === undefined || size < known.size) throw damagedError();
  // An earlier call may have been stored, and only its answer lost.
  const added = bytes.subarray(size - known.size);
  const contentId = row?.contentId ?? randomId();
  const first = Math.floor(size / GROWING_PIECE_BYTES);
  const last = row
    ? await codec.open(['piece', contentId, first], (await db.pieces.get([contentId, first]))?.value)
    : new Uint8Array();
  if (!last) throw damagedError();
  const pieces: ValueRow<PairKey<number>>[] = [];
  for await (const piece of piecesOf([last, added], GROWING_PIECE_BYTES)) {
    const key: PairKey<number> = [contentId, first + pieces.length];
    pieces.push({ key, value: await codec.seal(['piece', ...key], piece) });
  }
  const attachment = { ...known, size: size + added.length };
  const file: StoredFile = { attachment, pieceCount: first + pieces.length, pieceBytes: GROWING_PIECE_BYTES };
  const value = await codec.encode(['file', known.id], file);
  await commit(db, async () => {
    await db.pieces.bulkPut(pieces);
    await db.files.put({ key: known.id, contentId, value });
  });
  return attachment;
}

async function readPiece(access: Access, contentId: string, position: number): Promise<Uint8Array> {
  const bytes = await access.read(async ({ db, codec }) => {
    const row = await db.pieces.get([contentId, position]).catch((error: unknown) => {
      throw isUnreadableValue(error) ? damagedError() : error;
    });
    return codec.open(['piece', contentId, position], row?.value);
  });
  if (!bytes) throw damagedError();
  return bytes;
}

type FoundFile = StoredFile & { contentId: string };

function findFile(access: Access, id: string): Promise<FoundFile> {
  return access.read(async ({ db, codec }) => {
    const row = await db.files.get(id);
    if (!row) throw new DiaryError('not-found', 'This attachment is not in the diary.');
    const file = await decodeFile(codec, row);
    if (!file) throw damagedError();
    return { ...file, contentId: row.contentId };
  });
}

async function* readPieces(access: Access, { contentId, pieceCount }: FoundFile): AsyncGenerator<Uint8Array> {
  for (let position = 0; position < pieceCount; position++) {
    const bytes = await readPiece(access, contentId, position);
    if (bytes.length > 0) yield bytes;
  }
}

function contentOf(access: Access, file: FoundFile): FileContent {
  const { contentId, pieceBytes = PIECE_BYTES } = file;
  const { size } = file.attachment;
  // Parsers read many small ranges, mostly one after another.
  let last: { position: number; bytes: Promise<Uint8Array> } | undefined;
  return {
    size,
    async read(start, end) {
      const range = new Uint8Array(Math.max(0, Math.min(end, size) - start));
      for (let filled = 0; filled < range.length; ) {
        const position = Math.floor((start + filled) / pieceBytes);
        if (last?.position !== position) last = { position, bytes: readPiece(access, contentId, position) };
        const from = (start + filled) % pieceBytes;
        const bytes = (await last.bytes).subarray(from, from + range.length - filled);
        if (bytes.length === 0) throw damagedError();
        range.set(bytes, filled);
        filled += bytes.length;
      }
      return range;
    },
  };
}

export function createAttachmentStore(access: Access): AttachmentStore {
  return {
    put(content, { id = randomId(), name, mediaType }) {
      return putFile(access, 'getReader' in content ? content : streamOfBlob(content), {
        id,
        name,
        mediaType,
        size: 0,
      });
    },
    append: (file, bytes) => access.write((diary) => appendTo(diary, file, bytes)),
    describe: (id) =>
      access.read(async ({ db, codec }) => {
        const row = await db.files.get(id);
        return (row && (await decodeFile(codec, row))?.attachment) ?? null;
      }),
    has: (id) => access.read(async ({ db }) => (await db.files.get(id)) !== undefined),
    stream: async (id) => streamOf(readPieces(access, await findFile(access, id))),
    open: async (id) => contentOf(access, await findFile(access, id)),
    remove: (ids) => access.write(({ db }) => commit(db, () => deleteFiles(db, ids))),
  };
}
