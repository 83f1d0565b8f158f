import type { Cipher } from '../../base/cipher.ts';
import { hasCode } from '../../base/errors.ts';
import { chunksOf, streamOf } from '../../base/pieces.ts';
import type { FileText } from '../../diary/file-text.ts';
import { type Attachment, randomId } from '../../diary/memory.ts';
import type { EntryRecord, StoredRecord } from '../../diary/stored-forms.ts';
import type { ZipMember } from '../archive/zip-writer.ts';
import { toFrames } from './index-frames.ts';
import { toJsonLines } from './json-lines.ts';
import {
  BACKUP_VERSION,
  CONTENTS_PATH,
  type Contents,
  ENTRIES_PATH,
  FILE_TEXTS_PATH,
  FORMAT_NAME,
  INDEX_PATH,
  type IndexValue,
  MANIFEST_PATH,
  type Manifest,
  README,
  README_PATH,
  RECORDS_PATH,
} from './layout.ts';
import { sealedPath, sealFile } from './sealing.ts';

/** A diary as a backup sees it. A backup that has been opened is one too. */
export interface BackupSource {
  createdAt: string;
  secret: string;
  cursor: string;
  entries(): AsyncIterable<EntryRecord[]>;
  records(): Promise<StoredRecord[]>;
  /** Asked for after the entries, so that the files of an entry written meanwhile are among them. */
  attachments(): Promise<Attachment[]>;
  attachment(id: string): Promise<ReadableStream<Uint8Array>>;
  /** What has been read from those files. */
  fileTexts?(files: Attachment[]): AsyncIterable<FileText>;
  index: (() => AsyncIterable<IndexValue[]>) | null;
}

export interface BackupOptions {
  lock: { keyring: NonNullable<Manifest['keyring']>; cipher: Cipher } | null;
  /** Hears of an attachment that is damaged, and so is left out. */
  onUnreadable?: (attachment: Attachment) => void;
}

interface BackupFile {
  path: string;
  chunks: AsyncIterable<Uint8Array>;
  isText: boolean;
}

async function* once(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  yield bytes;
}

async function* entryLines(source: BackupSource, contents: Contents): AsyncGenerator<Uint8Array> {
  for await (const entries of source.entries()) {
    contents.entryCount += entries.length;
    contents.trashedCount += entries.filter(({ trashedAt }) => trashedAt !== null).length;
    yield toJsonLines(entries);
  }
}

/** A diary without any has no such file. */
async function* fileTextsFile(source: BackupSource, contents: Contents): AsyncGenerator<BackupFile> {
  const texts = source.fileTexts?.(contents.attachments)[Symbol.asyncIterator]();
  let next = await texts?.next();
  async function* lines(): AsyncGenerator<Uint8Array> {
    for (; next && !next.done; next = await texts?.next()) {
      contents.fileTextCount = (contents.fileTextCount ?? 0) + 1;
      yield toJsonLines([next.value]);
    }
  }
  if (next && !next.done) yield { path: FILE_TEXTS_PATH, chunks: lines(), isText: true };
}

async function* indexFrames(batches: AsyncIterable<IndexValue[]>): AsyncGenerator<Uint8Array> {
  for await (const values of batches) yield toFrames(values);
}

function attachmentPath({ name }: Attachment, position: number): string {
  const extension = /\.[a-z0-9]{1,5}$/i.exec(name)?.[0].toLowerCase() ?? '';
  return `attachments/${String(position + 1).padStart(6, '0')}${extension}`;
}

/** Each file is read to its end before the next is asked for, so the counts are final when they are written. */
async function* filesOf(source: BackupSource, { onUnreadable }: BackupOptions): AsyncGenerator<BackupFile> {
  const records = await source.records();
  const contents: Contents = {
    secret: source.secret,
    cursor: source.cursor,
    entryCount: 0,
    trashedCount: 0,
    recordCount: records.length,
    hasIndex: source.index !== null,
    attachments: [],
  };

  async function* attachmentBytes(attachment: Attachment, path: string): AsyncGenerator<Uint8Array> {
    try {
      // A recording that is under way has grown since it was listed.
      let size = 0;
      for await (const bytes of chunksOf(await source.attachment(attachment.id))) {
        size += bytes.length;
        yield bytes;
      }
      contents.attachments.push({ ...attachment, size, path });
    } catch (error) {
      // One bad photo, or one deleted meanwhile, must not stand between the user and a backup.
      if (hasCode(error, 'damaged')) onUnreadable?.(attachment);
      else if (!hasCode(error, 'not-found')) throw error;
    }
  }

  yield { path: ENTRIES_PATH, chunks: entryLines(source, contents), isText: true };
  yield { path: RECORDS_PATH, chunks: once(toJsonLines(records)), isText: true };
  if (source.index) yield { path: INDEX_PATH, chunks: indexFrames(source.index()), isText: false };
  for (const [position, attachment] of (await source.attachments()).entries()) {
    const path = attachmentPath(attachment, position);
    yield { path, chunks: attachmentBytes(attachment, path), isText: false };
  }
  yield* fileTextsFile(source, contents);
  yield { path: CONTENTS_PATH, chunks: once(toJsonLines([contents])), isText: true };
}

/** The members of a backup's ZIP, made as they are written. */
export async function* backupMembers(
  source: BackupSource,
  options: BackupOptions,
): AsyncGenerator<ZipMember> {
  const { lock } = options;
  const manifest: Manifest = {
    format: FORMAT_NAME,
    version: BACKUP_VERSION,
    id: randomId(),
    createdAt: source.createdAt,
    keyring: lock?.keyring ?? null,
  };
  yield { path: MANIFEST_PATH, content: `${JSON.stringify(manifest, null, 2)}\n` };
  yield { path: README_PATH, content: README };
  for await (const { path, chunks, isText } of filesOf(source, options)) {
    const plain = streamOf(chunks);
    if (lock) {
      const content = sealFile({ cipher: lock.cipher, backupId: manifest.id }, path, plain);
      yield { path: sealedPath(path), content, isStored: true };
    } else {
      yield { path, content: plain, isStored: !isText };
    }
  }
}
