import { deleteDB } from 'idb';
import { randomBytes, toBase64 } from '../../base/bytes.ts';
import { DiaryError } from '../../base/errors.ts';
import { randomId } from '../../diary/memory.ts';
import { NO_CIPHER } from '../crypto/cipher.ts';
import { Codec } from '../crypto/codec.ts';
import { parseKeyring } from '../crypto/keyring.ts';
import { type DiaryDatabase, type Header, openDiaryDatabase } from './diary-database.ts';
import { FORMAT_VERSION, newerFormatError } from './format.ts';
import { decodeMemory } from './memory-rows.ts';

/** A diary and its index. Turning the lock on or off copies them into the next generation. */
export interface Generation {
  number: number;
  db: DiaryDatabase;
  header: Header;
}

// Renaming these strands every user's diary.
export const diaryName = (generation: number): string => `whenabouts-diary-${generation}`;
export const indexName = (generation: number): string => `whenabouts-index-${generation}`;
const NAME = /^whenabouts-(diary|index)-(\d+)$/;

const SECRET_BYTES = 32;
const ROWS_TO_TELL_PLAIN = 20;

interface Listed {
  name: string;
  version: number | undefined;
  isDiary: boolean;
  number: number;
}

/** Oldest first. */
async function listDatabases(): Promise<Listed[]> {
  const listed = (await indexedDB.databases()).flatMap(({ name = '', version }) => {
    const match = NAME.exec(name);
    return match ? [{ name, version, isDiary: match[1] === 'diary', number: Number(match[2]) }] : [];
  });
  return listed.sort((a, b) => a.number - b.number);
}

/** Deletes every generation, or all but one. Newest first, so that an interruption promotes no stale copy. */
export async function deleteGenerations(except?: number): Promise<void> {
  for (const { name, number } of (await listDatabases()).reverse()) {
    if (number !== except) await deleteDB(name);
  }
}

/** A new diary has no header yet, and a plain one can be given another. A locked one has lost its key. */
async function writeHeader(db: DiaryDatabase): Promise<Header> {
  const codec = new Codec(NO_CIPHER);
  const rows = await db.memories
    .filter((row) => row.bin !== 'purged')
    .limit(ROWS_TO_TELL_PLAIN)
    .toArray();
  const decoded = await Promise.all(rows.map((row) => decodeMemory(codec, row)));
  if (rows.length > 0 && !decoded.some(Boolean)) {
    throw new DiaryError('damaged', 'The record that holds this diary’s encrypted key is missing.');
  }
  const secret = await codec.encode(['secret'], toBase64(randomBytes(SECRET_BYTES)));
  const header = { format: FORMAT_VERSION, diaryId: randomId(), keyring: null, secret };
  await db.setMeta('header', header);
  return header;
}

export async function readHeader(db: DiaryDatabase): Promise<Header | undefined> {
  const header = await db.getMeta('header');
  if (typeof header?.format !== 'number') return undefined;
  if (header.format > FORMAT_VERSION) throw newerFormatError();
  return { ...header, keyring: header.keyring === null ? null : parseKeyring(header.keyring) };
}

async function inspect({ name, version }: Listed): Promise<'retired' | 'whole' | 'no-header'> {
  const db = await openDiaryDatabase(name, version);
  try {
    if (await db.getMeta('retired')) return 'retired';
    return (await readHeader(db)) ? 'whole' : 'no-header';
  } finally {
    db.close();
  }
}

/** A copy gets its header when it is complete, and takes over only when the original is marked as retired. */
async function chooseGeneration(listed: Listed[]): Promise<number> {
  const diaries = listed.filter(({ isDiary }) => isDiary);
  if (diaries.length <= 1) return diaries[0]?.number ?? 1;
  const states = await Promise.all(diaries.map(inspect));
  const chosen = diaries[states.indexOf('whole')] ?? diaries[states.indexOf('no-header')] ?? diaries.at(-1);
  return chosen?.number ?? 1;
}

/** Opens the diary in use, and clears away what an interrupted copy left. Call it in turn with the writes. */
export async function openCurrentGeneration(): Promise<Generation> {
  const listed = await listDatabases();
  const number = await chooseGeneration(listed);
  const name = diaryName(number);
  const db = await openDiaryDatabase(name, listed.find((database) => database.name === name)?.version);
  try {
    const stored = (await readHeader(db)) ?? (await writeHeader(db));
    const header = { ...stored, format: FORMAT_VERSION };
    // From here on, a tab that still runs the older release refuses to write.
    if (stored.format < FORMAT_VERSION) await db.setMeta('header', header);
    if (listed.some((database) => database.number !== number)) await deleteGenerations(number);
    return { number, db, header };
  } catch (error) {
    db.close();
    throw error;
  }
}
