import type { Unlocked } from './connection.ts';
import type { MemoryRow } from './diary-database.ts';
import { decodeMemory, isPresent, type StoredMemory } from './memory-rows.ts';
import { getRows } from './tolerant-reads.ts';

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
    // A full disk must not keep the readable entries from being read.
    if (damaged.length > 0) await this.#note(diary, damaged).catch(() => undefined);
    return decoded.filter((stored) => stored !== undefined);
  }

  /** The noted ids that have been neither repaired nor deleted since. */
  async stillDamaged({ db, codec }: Unlocked): Promise<string[]> {
    const rows = (await getRows(db, (await db.getMeta('damage')) ?? [])).filter(isPresent);
    const decoded = await Promise.all(rows.map((row) => decodeMemory(codec, row)));
    return rows.filter((_, index) => !decoded[index]).map(({ id }) => id);
  }

  async #note({ db }: Unlocked, ids: string[]): Promise<void> {
    const known = (await db.getMeta('damage')) ?? [];
    const all = [...new Set([...known, ...ids])];
    if (all.length === known.length) return;
    await db.setMeta('damage', all);
    this.#onDamage();
  }
}
