/** `blocks` holds what is loaded at start; `rows` what is fetched for each candidate. */
export type IndexTable = 'blocks' | 'rows';

/** Null deletes the key. Keys are stored in the clear, so they hold no word, name or date. */
export type IndexWrite = [table: IndexTable, key: string, value: Uint8Array | null];

/** Where search keeps its index: IndexedDB in the app, memory or files in the tools. */
export interface IndexStorage {
  keys(table: IndexTable): Promise<string[]>;
  /** One consistent read. A missing or unreadable value is undefined. */
  read(table: IndexTable, keys: string[]): Promise<(Uint8Array | undefined)[]>;
  /** All or nothing. */
  write(writes: IndexWrite[]): Promise<void>;
  clear(): Promise<void>;
}
