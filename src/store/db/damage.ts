import { compact } from 'es-toolkit';
import type { Json } from '../../diary/memory.ts';
import type { StoredRecord } from '../../diary/stored-forms.ts';
import type { Codec } from '../crypto/codec.ts';
import { isWellFormed } from '../record-schemas.ts';
import type { Unlocked } from './connection.ts';
import type { MemoryRow, PairKey, ValueRow } from './diary-database.ts';
import { decodeMemory, isPresent, type StoredMemory } from './memory-rows.ts';
import { getRows } from './tolerant-reads.ts';

export type RecordRow = ValueRow<PairKey<string>>;

/** What a screen was showing is no loss. */
const UNREPORTED_COLLECTION = 'views';

/** Undefined for one that is damaged. */
export function decodeRecord(codec: Codec, row: RecordRow): Promise<StoredRecord | undefined> {
  const [collection, id] = row.key;
  return codec.decode(['record', collection, id], row.value, (value) => ({
    collection,
    id,
    value: value as Json,
  }));
}

/** Decodes rows, and keeps a note of those that cannot be read so that the user can be told. */
export class RowReader {
  readonly #onDamage: () => void;

  constructor(onDamage: () => void) {
    this.#onDamage = onDamage;
  }

  /** The readable ones, in the order of the rows. */
  async decode(diary: Unlocked, rows: (MemoryRow | undefined)[]): Promise<StoredMemory[]> {
    const present = rows.filter(isPresent);
    const decoded = await Promise.all(present.map((row) => decodeMemory(diary.codec, row)));
    const damaged = present.filter((_, index) => !decoded[index]).map(({ id }) => id);
    await this.#note(diary, 'damage', damaged);
    return decoded.filter((stored) => stored !== undefined);
  }

  /** A record of the wrong shape is readable, and is noted as damaged too. */
  async decodeRecords(
    diary: Unlocked,
    rows: RecordRow[],
  ): Promise<Record<'readable' | 'wellFormed', StoredRecord[]>> {
    const decoded = await Promise.all(rows.map((row) => decodeRecord(diary.codec, row)));
    const sound = decoded.map((record) => (record && isWellFormed(record) ? record : undefined));
    const damaged = rows.filter(({ key }, index) => !sound[index] && key[0] !== UNREPORTED_COLLECTION);
    await this.#note(
      diary,
      'damaged-records',
      damaged.map(({ key }) => JSON.stringify(key)),
    );
    return { readable: compact(decoded), wellFormed: compact(sound) };
  }

  /** The noted ids that have been neither repaired nor deleted since. */
  async stillDamaged({ db, codec }: Unlocked): Promise<string[]> {
    const rows = (await getRows(db, (await db.getMeta('damage')) ?? [])).filter(isPresent);
    const decoded = await Promise.all(rows.map((row) => decodeMemory(codec, row)));
    return rows.filter((_, index) => !decoded[index]).map(({ id }) => id);
  }

  /** The same for records. */
  async stillDamagedRecords({ db, codec }: Unlocked): Promise<PairKey<string>[]> {
    const keys = ((await db.getMeta('damaged-records')) ?? []).map(
      (key) => JSON.parse(key) as PairKey<string>,
    );
    const rows = (await db.records.bulkGet(keys)).filter((row) => row !== undefined);
    const decoded = await Promise.all(rows.map((row) => decodeRecord(codec, row)));
    return rows.filter((_, index) => !decoded[index] || !isWellFormed(decoded[index])).map(({ key }) => key);
  }

  async #note({ db }: Unlocked, list: 'damage' | 'damaged-records', keys: string[]): Promise<void> {
    if (keys.length === 0) return;
    try {
      const known = (await db.getMeta(list)) ?? [];
      const all = [...new Set([...known, ...keys])];
      if (all.length === known.length) return;
      await db.setMeta(list, all);
      this.#onDamage();
    } catch {
      // A full disk must not keep the readable rows from being read.
    }
  }
}
