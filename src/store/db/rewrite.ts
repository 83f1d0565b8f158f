import { chunk } from 'es-toolkit';
import type { Bytes } from '../../base/cipher.ts';
import { DiaryError } from '../../base/errors.ts';
import { createCipher, NO_CIPHER } from '../crypto/cipher.ts';
import { Codec, type Slot } from '../crypto/codec.ts';
import { readSecret } from '../crypto/secret.ts';
import type { OpenKeyring, Progress } from '../types.ts';
import { commit, type Unlocked } from './connection.ts';
import { type Header, openDiaryDatabase } from './diary-database.ts';
import { deleteGenerations, diaryName } from './generations.ts';
import { INDEX_TABLES, indexOf, openIndexDatabase, readIndex, writeIndex } from './index-storage.ts';

/** What the next generation is to have. */
export interface Succession {
  lock: OpenKeyring | null;
  secret?: string;
}

interface Copy {
  from: Unlocked;
  to: Unlocked;
  advance: (rows: number) => void;
}

const SMALL_ROWS_PER_BATCH = 1000;
const LARGE_ROWS_PER_BATCH = 8;

/** The tables whose values are sealed, each with the kind of its slots. */
const TABLES = [
  ['memories', 'memory'],
  ['versions', 'version'],
  ['records', 'record'],
  ['files', 'file'],
  ['fileTexts', 'file-text'],
  ['pieces', 'piece'],
] as const;

type Row = { value?: Bytes };
type Key = string | (string | number)[];

async function copyTable({ from, to, advance }: Copy, [name, kind]: (typeof TABLES)[number]): Promise<void> {
  async function recode(row: Row, key: Key): Promise<Row> {
    const slot: Slot = [kind, ...[key].flat()];
    if (!(row.value instanceof Uint8Array)) return row;
    // A damaged value is carried over as it is, and sealed too, for it may still hold words.
    const bytes = (await from.codec.open(slot, row.value)) ?? row.value;
    return { ...row, value: await to.codec.seal(slot, bytes) };
  }

  const source = from.db.table<Row, Key>(name);
  const keys = await source.toCollection().primaryKeys();
  for (const batch of chunk(keys, name === 'pieces' ? LARGE_ROWS_PER_BATCH : SMALL_ROWS_PER_BATCH)) {
    const stored = await source.bulkGet(batch);
    const rows = await Promise.all(
      batch.flatMap((key, index) => (stored[index] ? [recode(stored[index], key)] : [])),
    );
    await commit(to.db, () => to.db.table(name).bulkPut(rows));
    advance(batch.length);
  }
}

async function copyIndex({ from, to, advance }: Copy): Promise<void> {
  const source = await indexOf(from);
  const target = await openIndexDatabase(to.number);
  try {
    for (const table of INDEX_TABLES) {
      const keys = await source.getAllKeys(table);
      for (const batch of chunk(keys, table === 'blocks' ? LARGE_ROWS_PER_BATCH : SMALL_ROWS_PER_BATCH)) {
        const values = await readIndex(source, from.codec, table, batch);
        await writeIndex(
          target,
          to.codec,
          batch.map((key, index) => [table, key, values[index] ?? null]),
        );
        advance(batch.length);
      }
    }
  } finally {
    target.close();
  }
}

async function countRows(diary: Unlocked): Promise<number> {
  const index = await indexOf(diary);
  const counts = await Promise.all([
    ...TABLES.map(([name]) => diary.db.table(name).count()),
    ...INDEX_TABLES.map((table) => index.count(table)),
  ]);
  return counts.reduce((sum, count) => sum + count, 0);
}

async function copyAll(from: Unlocked, to: Unlocked, { signal, onProgress }: Progress): Promise<void> {
  const total = await countRows(from);
  let done = 0;
  function advance(rows: number): void {
    done += rows;
    onProgress?.(done, total);
    if (signal?.aborted) throw new DiaryError('cancelled', 'It was stopped, and nothing has changed.');
  }

  const copy = { from, to, advance };
  for (const table of TABLES) await copyTable(copy, table);
  await copyIndex(copy);
  for (const key of ['tally', 'ancestry', 'damage'] as const) {
    const value = await from.db.getMeta(key);
    if (value) await to.db.setMeta(key, value);
  }
  await to.db.setMeta('header', to.header);
}

/**
 * Copies the diary into a new generation under another key, then deletes the old one. One small write
 * switches between them, so an interruption leaves one or the other whole; and deleting a database clears
 * plain text off the disk sooner than overwriting its rows would. Call it in turn with the writes.
 */
export async function rewrite(
  from: Unlocked,
  { lock, secret }: Succession,
  progress: Progress = {},
): Promise<void> {
  const codec = new Codec(lock ? createCipher(lock.key) : NO_CIPHER);
  const header: Header = {
    ...from.header,
    keyring: lock?.keyring ?? null,
    secret: await codec.encode(['secret'], secret ?? (await readSecret(from))),
  };
  await deleteGenerations(from.number);
  const number = from.number + 1;
  const db = await openDiaryDatabase(diaryName(number));
  try {
    await copyAll(from, { number, db, header, codec }, progress);
  } catch (error) {
    await deleteGenerations(from.number);
    throw error;
  } finally {
    db.close();
  }
  await from.db.setMeta('retired', true);
  await deleteGenerations(number);
}
