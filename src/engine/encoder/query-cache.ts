import type { QueryEncoding } from '../../memory/encoding.ts';

const CAPACITY = 32;
/** Short, so that what was searched for does not stay in memory long after the diary is locked. */
const LIFETIME_MS = 60_000;

/** A query is ranked again whenever a filter, the order or the index changes. It is encoded once. */
export class QueryCache {
  readonly #encodings = new Map<string, Promise<QueryEncoding>>();
  #expiry: ReturnType<typeof setTimeout> | undefined;

  get(text: string, encode: () => Promise<QueryEncoding>): Promise<QueryEncoding> {
    const encoding = this.#encodings.get(text) ?? encode();
    // A Map keeps the order of insertion, so its first key is the one used longest ago.
    this.#encodings.delete(text);
    this.#encodings.set(text, encoding);
    const [oldest = text] = this.#encodings.keys();
    if (this.#encodings.size > CAPACITY) this.#encodings.delete(oldest);
    encoding.catch(() => this.#encodings.delete(text));

    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(() => this.#encodings.clear(), LIFETIME_MS);
    return encoding;
  }
}
