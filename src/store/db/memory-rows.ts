import type { Memory } from '../../diary/memory.ts';
import { parseMemory } from '../../diary/memory-schema.ts';
import type { Codec } from '../crypto/codec.ts';
import {
  type DiaryDatabase,
  type MemoryRow,
  type PairKey,
  startingWith,
  type ValueRow,
} from './diary-database.ts';

export interface StoredMemory {
  memory: Memory;
  trashedAt: string | null;
}

export type VersionRow = ValueRow<PairKey<number>>;

/** A row waiting for its place in the change log, and the row that it replaces. */
export interface RowChange {
  before: MemoryRow | undefined;
  after: Omit<MemoryRow, 'change'>;
}

export function isPresent(row: MemoryRow | undefined): row is MemoryRow {
  return row !== undefined && row.bin !== 'purged';
}

export function isLive(row: Pick<MemoryRow, 'bin'> | undefined): boolean {
  return row !== undefined && row.bin === undefined;
}

export function filesOf(row: MemoryRow | undefined): string[] {
  return Array.isArray(row?.files) ? row.files : [];
}

export function decodeMemory(codec: Codec, row: MemoryRow): Promise<StoredMemory | undefined> {
  return codec.decode(['memory', row.id], row.value, (value) => {
    const { memory, trashedAt } = value as StoredMemory;
    return { memory: parseMemory(memory), trashedAt };
  });
}

export async function encodeMemory(
  codec: Codec,
  before: MemoryRow | undefined,
  { memory, trashedAt }: StoredMemory,
  versions: Memory[] = [],
): Promise<RowChange> {
  const attached = [memory, ...versions].flatMap(({ attachments }) => attachments.map(({ id }) => id));
  // Whatever is stored must pass the check that reading makes, or it would come back as damaged.
  const value = await codec.encode(['memory', memory.id], { memory: parseMemory(memory), trashedAt });
  const after = { id: memory.id, files: [...new Set([...filesOf(before), ...attached])], value };
  return { before, after: trashedAt === null ? after : { ...after, bin: 'trash' } };
}

/** Stores rows as the newest changes. Call it inside `commit`. */
export async function putRows(db: DiaryDatabase, changes: RowChange[]): Promise<void> {
  const tally = await db.tally();
  const rows = changes.map(({ before, after }) => {
    tally.count += Number(isLive(after)) - Number(isLive(before));
    return { ...after, change: ++tally.lastChange };
  });
  await Promise.all([db.memories.bulkPut(rows), db.setMeta('tally', tally)]);
}

export async function encodeVersion(codec: Codec, memory: Memory): Promise<VersionRow> {
  const key: PairKey<number> = [memory.id, memory.revision];
  return { key, value: await codec.encode(['version', ...key], memory) };
}

/** The readable ones, newest first. */
export async function decodeVersions(codec: Codec, rows: VersionRow[]): Promise<Memory[]> {
  const versions = await Promise.all(
    rows.map(({ key, value }) => codec.decode(['version', ...key], value, parseMemory)),
  );
  return versions.filter((version) => version !== undefined).sort((a, b) => b.revision - a.revision);
}

export function versionRowsOf(
  db: DiaryDatabase,
  id: string,
): ReturnType<DiaryDatabase['versions']['toCollection']> {
  return db.versions.where('key').between(...startingWith(id));
}
