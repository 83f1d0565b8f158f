import { chunk } from 'es-toolkit';
import type { IndexStorage, IndexWrite } from '../../../diary/index-storage.ts';
import { DiaryCache } from '../diary-cache.ts';
import { unpackIfSound } from '../storage/block.ts';
import { packRow, type Row, unpackRow } from './row.ts';
import type { VectorStore } from './vector-store.ts';

/** For a larger diary. The next keystroke's candidates are mostly the last one's. */
const CACHED_ROWS = 512;
/** A search that comes while rows are being loaded waits for one such read. */
const ROWS_PER_READ = 128;
const ARRIVAL_DIGITS = 5;
const NAME = /^(?:~\w+-)?([\da-f]+)$/;

/** The rows of the passages that have a vector, by passage key: on disk, behind a cache. */
export class RowStore {
  readonly #storage: IndexStorage;
  readonly #prefix: string;
  readonly #vectors: VectorStore;
  /** By stored name. Null waits to be deleted. */
  readonly #unsaved = new Map<string, Row | null>();
  readonly #cache = new DiaryCache<number, Row>(CACHED_ROWS);

  /** `prefix` sets its names apart from those of another store in the same table. */
  constructor(storage: IndexStorage, prefix: string, vectors: VectorStore) {
    this.#storage = storage;
    this.#prefix = prefix;
    this.#vectors = vectors;
  }

  /** Its vector must be there, also for deleting it. */
  set(key: number, row: Row | null): void {
    this.#unsaved.set(this.#nameOf(key), row);
    if (row && this.#cache.fitTo(this.#vectors.keys.length)) this.#cache.set(key, row);
    else this.#cache.delete(key);
  }

  async deleteStrays(): Promise<void> {
    for (const name of await this.#storage.keys('rows')) {
      const [, key] = (name.startsWith(this.#prefix) && NAME.exec(name.slice(this.#prefix.length))) || [];
      if (key !== undefined && !this.#isOf(Number.parseInt(key, 16), name)) this.#unsaved.set(name, null);
    }
  }

  /** Undefined unless it is in memory. */
  atHand(key: number): Row | undefined {
    return this.#cache.get(key) ?? this.#unsaved.get(this.#nameOf(key)) ?? undefined;
  }

  /** A row that is missing or damaged is undefined. */
  async read(keys: number[]): Promise<(Row | undefined)[]> {
    const rows = new Map(keys.map((key) => [key, this.atHand(key)]));
    const absent = [...rows.keys()].filter((key) => !rows.get(key));
    const names = absent.map((key) => this.#nameOf(key));
    const stored = absent.length > 0 ? await this.#storage.read('rows', names) : [];
    absent.forEach((key, at) => {
      const row =
        this.#isOf(key, names[at] as string) && (this.atHand(key) ?? unpackIfSound(unpackRow, stored[at]));
      if (!row) return;
      rows.set(key, row);
      this.#cache.set(key, row);
    });
    return keys.map((key) => rows.get(key));
  }

  /** Does nothing unless the diary is small. */
  async loadAll(): Promise<void> {
    if (this.#cache.fitTo(this.#vectors.keys.length))
      for (const keys of chunk(this.#vectors.keys, ROWS_PER_READ)) await this.read(keys);
  }

  changes(): { writes: IndexWrite[]; stored: () => void } {
    const taken = [...this.#unsaved];
    return {
      writes: taken.map(([name, row]) => ['rows', name, row && packRow(row)]),
      stored: () => {
        for (const [name, row] of taken) if (this.#unsaved.get(name) === row) this.#unsaved.delete(name);
      },
    };
  }

  /** Names sort in order of arrival, so storing only appends to the database. The first release's have the key alone. */
  #nameOf(key: number): string {
    const arrival = this.#vectors.arrivalOf(key);
    const place = arrival < 0 ? '' : `~${arrival.toString(36).padStart(ARRIVAL_DIGITS, '0')}-`;
    return this.#prefix + place + key.toString(16);
  }

  #isOf(key: number, name: string): boolean {
    return this.#vectors.slotOf(key) >= 0 && this.#nameOf(key) === name;
  }
}
