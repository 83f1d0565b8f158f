import * as v from 'valibot';
import type { Bytes, Cipher } from '../../base/cipher.ts';
import { DiaryError, messageOf } from '../../base/errors.ts';
import { chunksOf } from '../../base/pieces.ts';
import { type FileText, fileTextSchema } from '../../diary/file-text.ts';
import type { Json } from '../../diary/memory.ts';
import { parseMemory } from '../../diary/memory-schema.ts';
import type { EntryRecord, StoredRecord } from '../../diary/stored-forms.ts';
import { refusal } from '../refusal.ts';
import type { FoundBackup } from './find-backup.ts';
import { framesOf } from './index-frames.ts';
import { linesOf } from './json-lines.ts';
import {
  CONTENTS_PATH,
  type Contents,
  contentsSchema,
  ENTRIES_PATH,
  FILE_TEXTS_PATH,
  INDEX_PATH,
  type IndexValue,
  RECORDS_PATH,
} from './layout.ts';
import { openFile, sealedPath } from './sealing.ts';
import type { BackupSource } from './write-backup.ts';

const ENTRIES_PER_BATCH = 500;

const entrySchema = v.object({
  memory: v.unknown(),
  trashedAt: v.nullable(v.string()),
  versions: v.array(v.unknown()),
});
const recordSchema = v.object({ collection: v.string(), id: v.string(), value: v.custom<Json>(() => true) });

function parseEntry(value: unknown): EntryRecord {
  const { memory, trashedAt, versions } = v.parse(entrySchema, value);
  const entry = { memory: parseMemory(memory), trashedAt, versions: versions.map(parseMemory) };
  if (entry.versions.some(({ id }) => id !== entry.memory.id))
    throw new Error('a version has another entry’s id');
  return entry;
}

/** Reads a backup's files by their plain paths, decrypting them if need be. */
class BackupFiles {
  readonly #found: FoundBackup;
  readonly #cipher: Cipher | null;

  constructor(found: FoundBackup, cipher: Cipher | null) {
    this.#found = found;
    this.#cipher = cipher;
  }

  damaged(why: string): DiaryError {
    return refusal(`“${this.#found.name}” is damaged: ${why}.`);
  }

  stream(path: string): ReadableStream<Bytes> {
    const cipher = this.#cipher;
    const storedPath = cipher ? sealedPath(path) : path;
    const file = this.#found.files.get(storedPath);
    if (!file) throw this.damaged(`“${storedPath}” is missing`);
    return cipher
      ? openFile({ cipher, backupId: this.#found.manifest.id }, path, file.stream())
      : file.stream();
  }

  async *lines<T>(path: string, parse: (value: unknown) => T, expectedCount: number): AsyncGenerator<T> {
    let count = 0;
    for await (const line of linesOf(this.stream(path))) {
      count++;
      let parsed: T;
      try {
        parsed = parse(JSON.parse(line));
      } catch (error) {
        throw this.damaged(`line ${count} of “${path}” cannot be read (${messageOf(error)})`);
      }
      yield parsed;
    }
    if (count !== expectedCount)
      throw this.damaged(`“${path}” has ${count} lines instead of ${expectedCount}`);
  }

  async *index(): AsyncGenerator<IndexValue[]> {
    try {
      yield* framesOf(this.stream(INDEX_PATH));
    } catch (error) {
      throw error instanceof DiaryError
        ? error
        : this.damaged(`“${INDEX_PATH}” cannot be read (${messageOf(error)})`);
    }
  }

  async contents(): Promise<Contents> {
    let text = '';
    for await (const line of linesOf(this.stream(CONTENTS_PATH))) text += line;
    try {
      return v.parse(contentsSchema, JSON.parse(text));
    } catch (error) {
      throw this.damaged(`“${CONTENTS_PATH}” cannot be read (${messageOf(error)})`);
    }
  }
}

export interface OpenBackup extends BackupSource {
  contents: Contents;
  fileTexts(): AsyncIterable<FileText>;
  /** Reads the whole backup, and throws at the first thing that is missing or wrong. */
  verify(onProgress: (done: number, total: number) => void): Promise<void>;
}

/** `cipher` is null for a plain backup. Only the list of contents is read here. */
export async function openBackup(found: FoundBackup, cipher: Cipher | null): Promise<OpenBackup> {
  const files = new BackupFiles(found, cipher);
  const contents = await files.contents();
  const paths = new Map(contents.attachments.map(({ id, path }) => [id, path]));

  async function* entries(): AsyncGenerator<EntryRecord[]> {
    let batch: EntryRecord[] = [];
    const seen = new Set<string>();
    for await (const entry of files.lines(ENTRIES_PATH, parseEntry, contents.entryCount)) {
      if (seen.has(entry.memory.id)) throw files.damaged('two entries have the same id');
      seen.add(entry.memory.id);
      if (batch.push(entry) < ENTRIES_PER_BATCH) continue;
      yield batch;
      batch = [];
    }
    if (batch.length > 0) yield batch;
  }

  async function records(): Promise<StoredRecord[]> {
    const all: StoredRecord[] = [];
    const parse = (value: unknown): StoredRecord => v.parse(recordSchema, value);
    for await (const record of files.lines(RECORDS_PATH, parse, contents.recordCount)) all.push(record);
    return all;
  }

  async function* fileTexts(): AsyncGenerator<FileText> {
    const { fileTextCount = 0 } = contents;
    if (fileTextCount > 0) yield* files.lines(FILE_TEXTS_PATH, v.parser(fileTextSchema), fileTextCount);
  }

  async function verify(onProgress: (done: number, total: number) => void): Promise<void> {
    const total = contents.entryCount + contents.attachments.length;
    let done = 0;
    for await (const batch of entries()) onProgress((done += batch.length), total);
    await records();
    for await (const _text of fileTexts()) onProgress(done, total);
    if (contents.hasIndex) for await (const _values of files.index()) onProgress(done, total);
    for (const { path, size } of contents.attachments) {
      let bytes = 0;
      for await (const chunk of chunksOf(files.stream(path))) bytes += chunk.length;
      if (bytes !== size) throw files.damaged(`“${path}” has ${bytes} bytes instead of ${size}`);
      onProgress(++done, total);
    }
  }

  return {
    createdAt: found.manifest.createdAt,
    secret: contents.secret,
    cursor: contents.cursor,
    contents,
    entries,
    records,
    attachments: async () => contents.attachments.map(({ path: _path, ...attachment }) => attachment),
    attachment: async (id) => files.stream(paths.get(id) ?? id),
    fileTexts,
    index: contents.hasIndex ? () => files.index() : null,
    verify,
  };
}
