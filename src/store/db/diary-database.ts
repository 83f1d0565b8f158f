import { Dexie, type Table } from 'dexie';
import type { Bytes } from '../../base/cipher.ts';
import type { Keyring } from '../crypto/keyring.ts';
import type { Ancestry } from '../types.ts';
import { newerFormatError } from './format.ts';

export interface Header {
  format: number;
  /** Random. It tells this diary's cursors from another's. */
  diaryId: string;
  /** Null while the lock is off. */
  keyring: Keyring | null;
  /** The key of the diary's digests, through the codec. */
  secret: Bytes;
}

/** Kept up to date by every write, because IndexedDB counts rows by visiting them. */
export interface Tally {
  lastChange: number;
  /** Memories outside the trash. */
  count: number;
}

interface Meta {
  header: Header;
  tally: Tally;
  ancestry: Ancestry;
  /** Ids of the memories that could not be read. */
  damage: string[];
  /** Keys of the records that could not be read, as JSON. */
  'damaged-records': string[];
  /** When each content id that nothing refers to was first seen, in epoch milliseconds. */
  strays: Record<string, number>;
  /** Set once the next generation has taken over. */
  retired: true;
}

export interface MemoryRow {
  id: string;
  /** Numbers the row's last change. The index over it is the change log. */
  change: number;
  /** Absent outside the trash. A purged row stays, without a value, to tell the index. */
  bin?: 'trash' | 'purged';
  /** Ids of the attachments of the memory and of its earlier versions. */
  files: string[];
  value?: Bytes;
}

export interface ValueRow<Key> {
  key: Key;
  value: Bytes;
}

export type PairKey<Second> = [string, Second];

export interface FileTextRow extends ValueRow<PairKey<string>> {
  /** The reader again, once it is done or has failed. The index over it spares the queue from decrypting each. */
  finishedBy?: string;
}

const SCHEMA_VERSION = 2;
/** Dexie multiplies its version by this to get IndexedDB's. */
const DEXIE_VERSION_SCALE = 10;

export class DiaryDatabase extends Dexie {
  declare readonly meta: Table<unknown, keyof Meta>;
  declare readonly memories: Table<MemoryRow, string>;
  /** By memory id and revision. */
  declare readonly versions: Table<ValueRow<PairKey<number>>, PairKey<number>>;
  /** By attachment id. */
  declare readonly files: Table<ValueRow<string> & { contentId: string }, string>;
  /** By content id and position. */
  declare readonly pieces: Table<ValueRow<PairKey<number>>, PairKey<number>>;
  /** By attachment id and reader. */
  declare readonly fileTexts: Table<FileTextRow, PairKey<string>>;
  /** By collection and id. */
  declare readonly records: Table<ValueRow<PairKey<string>>, PairKey<string>>;

  constructor(name: string) {
    // Left to reopen by itself, Dexie would recreate a database that another tab has just replaced.
    super(name, {
      autoOpen: false,
      cache: 'disabled',
      chromeTransactionDurability: 'strict',
      indexedDB,
      IDBKeyRange,
    });
    this.version(SCHEMA_VERSION).stores({
      meta: '',
      memories: 'id, change, bin, *files',
      versions: 'key',
      files: 'key',
      pieces: 'key',
      fileTexts: 'key, finishedBy',
      records: 'key',
    });
    this.on('versionchange', () => {
      this.close();
      return false;
    });
  }

  getMeta<Key extends keyof Meta>(key: Key): Promise<Meta[Key] | undefined> {
    return this.meta.get(key) as Promise<Meta[Key] | undefined>;
  }

  setMeta<Key extends keyof Meta>(key: Key, value: Meta[Key]): Promise<unknown> {
    return this.meta.put(value, key);
  }

  async tally(): Promise<Tally> {
    return (await this.getMeta('tally')) ?? { lastChange: 0, count: 0 };
  }
}

/** `storedVersion` is checked first because Dexie opens a newer database anyway, and adds tables to it. */
export async function openDiaryDatabase(name: string, storedVersion = 0): Promise<DiaryDatabase> {
  if (Math.floor(storedVersion / DEXIE_VERSION_SCALE) > SCHEMA_VERSION) throw newerFormatError();
  const db = new DiaryDatabase(name);
  await db.open();
  return db;
}

/** The bounds of all pair keys that begin with `first`. An array sorts after every number and string. */
export function startingWith(first: string): [[string], [string, never[]]] {
  return [[first], [first, []]];
}
