import type { IndexStorage } from '../memory/index-storage.ts';
import type { Attachment, Memory } from '../memory/memory.ts';

/** Small JSON records of one kind. Ids are stored in the clear: use fixed words, random ids or digests. */
export interface Collection<T> {
  get(id: string): Promise<T | undefined>;
  all(): Promise<Map<string, T>>;
  put(id: string, value: T): Promise<void>;
  putMany(records: [id: string, value: T][]): Promise<void>;
  /** Reads and writes as one step, even against other tabs. */
  update(id: string, change: (current: T | undefined) => T): Promise<T>;
  remove(ids: string[]): Promise<void>;
  clear(): Promise<void>;
}

export type CollectionName =
  'settings' | 'drafts' | 'views' | 'imports' | 'facts' | 'proposals' | 'name-edits' | 'tests' | 'log';

export interface Changes {
  changed: Memory[];
  /** Trashed, deleted or unreadable. */
  removed: string[];
  cursor: string;
  /** How many changes lie beyond these. */
  remaining: number;
}

export interface SaveOutcome {
  /** As stored, with its new revision. */
  memory: Memory;
  /** True if the entry had changed since the edit began: `memory` is then a new entry beside the other edit. */
  isConflictCopy: boolean;
}

export interface TrashedMemory {
  memory: Memory;
  trashedAt: string;
}

export interface AttachmentStore {
  /** Stores the bytes in modest pieces, so that a large video never sits whole in memory. */
  put(
    content: Blob | ReadableStream<Uint8Array>,
    file: Pick<Attachment, 'name' | 'mediaType'> & { id?: string },
  ): Promise<Attachment>;
  has(id: string): Promise<boolean>;
  /** Throws `not-found` or `damaged`. */
  stream(id: string): Promise<ReadableStream<Uint8Array>>;
  remove(ids: string[]): Promise<void>;
}

/** Every write resolves only once it is on disk, and is all or nothing. */
export interface DiaryStore {
  /** In the order asked for. Missing, trashed and damaged ones are left out. */
  get(ids: string[]): Promise<Memory[]>;
  count(): Promise<number>;
  /** Every memory outside the trash, a batch at a time, in no order. */
  scan(): AsyncIterable<Memory[]>;
  /** What changed after a cursor, or everything for null. Returns null for a cursor of some other diary. */
  changesSince(cursor: string | null, limit: number): Promise<Changes | null>;
  /** Saves an edit, keeping what it replaces as an earlier version. */
  save(memory: Memory): Promise<SaveOutcome>;
  /** Adds new memories in bulk. */
  add(memories: Memory[]): Promise<void>;
  /** Changes stored memories in bulk, keeping earlier versions, and returns them as stored. */
  update(ids: string[], change: (memory: Memory) => Memory): Promise<Memory[]>;
  /** Newest first. */
  versions(id: string): Promise<Memory[]>;
  trash(ids: string[]): Promise<void>;
  restore(ids: string[]): Promise<void>;
  listTrash(): Promise<TrashedMemory[]>;
  /** Deletes memories for good, in the trash or not, with their versions and attachments. */
  purge(ids: string[]): Promise<void>;
  /** Ids of the records that could not be read. */
  damaged(): Promise<string[]>;
  readonly attachments: AttachmentStore;
  collection<T>(name: CollectionName): Collection<T>;
  /** An HMAC under the diary's secret, as hexadecimal. */
  digest(text: string): Promise<string>;
}

export interface Stores {
  diary: DiaryStore;
  index: IndexStorage;
}

/** Facts about this device that say nothing of the diary. They are readable while it is locked. */
export interface DeviceStore {
  get<T>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
}

export interface Vault {
  readonly device: DeviceStore;
  /** Throws `locked` until unlocked, and `newer-format` if a later release wrote the diary. */
  stores(): Promise<Stores>;
}
