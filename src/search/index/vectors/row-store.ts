import QuickLRU from 'quick-lru';
import type { IndexStorage, IndexWrite } from '../../../diary/index-storage.ts';
import { unpackIfSound } from '../storage/block.ts';
import { packRow, type Row, unpackRow } from './row.ts';

/** The cache holds up to twice as many, about 3 MB. The next keystroke's candidates are mostly the last one's. */
const CACHED_ROWS = 512;

/** Rows by passage key: on disk, behind a small cache. */
export class RowStore {
  readonly #storage: IndexStorage;
  readonly #prefix: string;
  /** Null waits to be deleted. */
  readonly #unsaved = new Map<number, Row | null>();
  readonly #cache = new QuickLRU<number, Row>({ maxSize: CACHED_ROWS });
  readonly #rowKey = (key: number): string => this.#prefix + key.toString(16);

  /** `prefix` sets its keys apart from those of another store in the same table. */
  constructor(storage: IndexStorage, prefix: string) {
    this.#storage = storage;
    this.#prefix = prefix;
  }

  set(key: number, row: Row | null): void {
    this.#unsaved.set(key, row);
    this.#cache.delete(key);
  }

  async deleteAllBut(isKept: (key: number) => boolean): Promise<void> {
    for (const stored of await this.#storage.keys('rows')) {
      const key = Number.parseInt(stored.slice(this.#prefix.length), 16);
      if (this.#rowKey(key) === stored && !isKept(key)) this.set(key, null);
    }
  }

  /** A row that is missing or damaged is undefined. */
  async read(keys: number[]): Promise<(Row | undefined)[]> {
    const rows = new Map(keys.map((key) => [key, this.#unsaved.get(key) ?? this.#cache.get(key)]));
    const absent = [...rows.keys()].filter((key) => !rows.get(key) && !this.#unsaved.has(key));
    const stored = absent.length > 0 ? await this.#storage.read('rows', absent.map(this.#rowKey)) : [];
    absent.forEach((key, index) => rows.set(key, unpackIfSound(unpackRow, stored[index])));
    for (const [key, row] of rows) if (row && !this.#unsaved.has(key)) this.#cache.set(key, row);
    return keys.map((key) => rows.get(key));
  }

  changes(): { writes: IndexWrite[]; stored: () => void } {
    const taken = [...this.#unsaved];
    return {
      writes: taken.map(([key, row]) => ['rows', this.#rowKey(key), row && packRow(row)]),
      stored: () => {
        for (const [key, row] of taken) if (this.#unsaved.get(key) === row) this.#unsaved.delete(key);
      },
    };
  }
}
