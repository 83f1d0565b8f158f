import type { Cipher } from '../base/cipher.ts';
import type { FileReaderName, FileText } from '../diary/file-text.ts';
import type { IndexStorage } from '../diary/index-storage.ts';
import type { Attachment, Memory } from '../diary/memory.ts';
import type { EntryRecord, StoredRecord } from '../diary/stored-forms.ts';
import type { Keyring } from './crypto/keyring.ts';
import type { CollectionName, RecordIn } from './record-schemas.ts';

/**
 * Small JSON records of one kind. Ids are stored in the clear: use fixed words, random ids or digests.
 * Reading leaves out a record that is damaged or has the wrong shape, and throws `newer-format` for a later release's.
 */
export interface Collection<T> {
  get(id: string): Promise<T | undefined>;
  all(): Promise<Map<string, T>>;
  put(id: string, value: T): Promise<void>;
  /** Reads and writes as one step, even against other tabs. */
  update(id: string, change: (current: T | undefined) => T): Promise<T>;
  remove(ids: string[]): Promise<void>;
  clear(): Promise<void>;
}

/** What a write has changed. */
export type Written = 'memories' | 'file-texts' | CollectionName;

export interface Changes {
  changed: Memory[];
  /** Trashed, deleted or unreadable. */
  removed: string[];
  cursor: string;
  /** How many changes lie beyond these. */
  remaining: number;
}

/** What an editor knows of the entry that it is saving. */
export interface Stay {
  /** The stored state that the edit was made on. It lets a change made elsewhere be joined with the edit. */
  base: Memory;
  /** The revision that the editor found, or 0 for a new entry. Only the saves made since are thinned. */
  since: number;
}

export interface SaveOutcome {
  /** As stored, with its new revision. */
  memory: Memory;
  /** True if a field was changed elsewhere too: `memory` is then a new entry beside the other edit. */
  isConflictCopy: boolean;
}

export interface TrashedMemory {
  memory: Memory;
  trashedAt: string;
}

/** A stored file, to be read a range at a time. */
export interface FileContent {
  size: number;
  /** `end` is excluded, and may lie beyond the file's. */
  read(start: number, end: number): Promise<Uint8Array<ArrayBuffer>>;
}

export interface AttachmentStore {
  /** Stores the bytes in modest pieces, so that a large video never sits whole in memory. */
  put(
    content: Blob | ReadableStream<Uint8Array>,
    file: Pick<Attachment, 'name' | 'mediaType'> & { id?: string },
  ): Promise<Attachment>;
  /**
   * Adds to a file that is still being made, of which `file.size` bytes are stored: none for a new one. The file
   * is whole after each call, and repeating a call adds nothing twice.
   */
  append(file: Attachment, bytes: Uint8Array): Promise<Attachment>;
  /** The file as it is stored, or null if it is missing or damaged. */
  describe(id: string): Promise<Attachment | null>;
  has(id: string): Promise<boolean>;
  /** Throws `not-found` or `damaged`. */
  stream(id: string): Promise<ReadableStream<Uint8Array>>;
  open(id: string): Promise<FileContent>;
  remove(ids: string[]): Promise<void>;
}

/** The text read from attachments. It is deleted with its file. */
export interface FileTextStore {
  of(fileIds: string[]): Promise<FileText[]>;
  /**
   * Reads and writes as one step. Unless the words stay the same, the memories that have the file count as changed.
   * Writes nothing, and returns null, if the file is not in the diary.
   */
  update(
    fileId: string,
    by: FileReaderName,
    change: (current: FileText | undefined) => FileText,
    options?: { changesWords: boolean },
  ): Promise<FileText | null>;
  /** Ids of the files, of any kind, that some memory holds and this reader has neither finished nor failed at. */
  unfinished(by: FileReaderName): Promise<string[]>;
  /** Leaves out those that are missing or damaged. */
  describe(fileIds: string[]): Promise<Attachment[]>;
}

/** Every write resolves only once it is on disk, and is all or nothing. */
export interface DiaryStore {
  /** In the order asked for. Missing, trashed and damaged ones are left out. */
  get(ids: string[]): Promise<Memory[]>;
  /** In the trash or not. Null if it is missing or damaged. */
  find(id: string): Promise<Omit<EntryRecord, 'versions'> | null>;
  count(): Promise<number>;
  /** Every memory outside the trash, a batch at a time, in no order. */
  scan(): AsyncIterable<Memory[]>;
  /** What changed after a cursor, or everything for null. Returns null for a cursor of some other diary. */
  changesSince(cursor: string | null, limit: number): Promise<Changes | null>;
  /**
   * Saves an edit, keeping what it replaces as an earlier version, and sets `editedAt`. An entry that was
   * trashed or deleted meanwhile comes back.
   */
  save(memory: Memory, stay?: Stay): Promise<SaveOutcome>;
  /** Adds new memories in bulk. Throws `bad-input` if another memory has one of the ids. */
  add(memories: Memory[]): Promise<void>;
  /** Changes stored memories in bulk, keeping earlier versions, and returns them as stored. */
  update(
    ids: string[],
    change: (memory: Memory) => Memory,
    options?: { includesTrash: boolean },
  ): Promise<Memory[]>;
  /** Newest first. */
  versions(id: string): Promise<Memory[]>;
  trash(ids: string[]): Promise<void>;
  restore(ids: string[]): Promise<void>;
  /** The latest deletion first. */
  listTrash(): Promise<TrashedMemory[]>;
  /** Deletes memories for good, in the trash or not, with their versions and attachments. */
  purge(ids: string[]): Promise<void>;
  /** Takes a file that a memory no longer has out of its versions, and deletes it unless another memory has it. */
  eraseAttachment(id: string, attachmentId: string): Promise<void>;
  /** Reads every memory, and returns the ids of those that could not be read. */
  damaged(): Promise<string[]>;
  readonly attachments: AttachmentStore;
  readonly fileTexts: FileTextStore;
  collection<Name extends CollectionName>(name: Name): Collection<RecordIn<Name>>;
  /** What the work writes through the stores that it is given is announced once, when it ends or fails. */
  inBulk<T>(work: (stores: Stores) => Promise<T>): Promise<T>;
  /** An HMAC under the diary's secret, as hexadecimal. */
  digest(text: string): Promise<string>;
}

/** Where a restored diary came from, so that it can go on using that diary's index. */
export interface Ancestry {
  /** The other diary's cursor when it was backed up. */
  cursor: string;
  /** The change at which this diary held the same. */
  change: number;
}

/** An entry as a restore finds it. Of a damaged one only the readable versions are left. */
export type FoundEntry = EntryRecord | { memory: null; versions: Memory[] };

/** The diary as a whole, for backups and repairs. */
export interface Archive {
  /** True if there is no memory, not even in the trash, where blank ones do not count. */
  isEmpty(): Promise<boolean>;
  /** `secret` is the key of `digest`, in base 64, and `cursor` stands at the last change. */
  identity(): Promise<{ diaryId: string; secret: string; cursor: string }>;
  /** Every readable memory, trashed or not. */
  entries(): AsyncIterable<EntryRecord[]>;
  /** Writes exactly what `decide` returns, with no other write in between. */
  mergeEntries(ids: string[], decide: (found: Map<string, FoundEntry>) => EntryRecord[]): Promise<void>;
  /** Those of the wrong shape too, so that a backup loses nothing that can still be read. */
  records(): Promise<StoredRecord[]>;
  putRecords(records: StoredRecord[]): Promise<void>;
  attachments(): Promise<Attachment[]>;
  /** Declares that the diary now holds what another did at that cursor. */
  descendFrom(cursor: string): Promise<void>;
  /** Ids of the damaged memories met so far. Unlike `damaged`, it reads no others. */
  noticedDamage(): Promise<string[]>;
  /** The damaged records met so far. `records` meets them all. */
  damagedRecords(): Promise<[collection: CollectionName, id: string][]>;
  /** Deletes the files that an interrupted import or an entry that was never saved left behind. */
  sweepAttachments(): Promise<void>;
}

export interface Stores {
  diary: DiaryStore;
  index: IndexStorage;
  archive: Archive;
}

/** Facts about this device that say nothing of the diary. They are readable while it is locked. */
export interface DeviceStore {
  get<T>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
}

/** While `closing`, the diary can still be written, so that each tab can save its text before it locks. */
export type LockState = 'off' | 'unlocked' | 'closing' | 'locked';

export interface Progress {
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/** A keyring with the key that it wraps. */
export interface OpenKeyring {
  keyring: Keyring;
  key: CryptoKey;
}

/** A `secret` is the passphrase or the recovery key. A wrong one throws `wrong-passphrase`. */
export interface Lock {
  state(): Promise<LockState>;
  /** Unlocks every tab. */
  unlock(secret: string): Promise<void>;
  /** Puts every tab in the state `closing`. */
  beginLocking(): void;
  /** Forgets the key in this tab, if it is closing. */
  finishLocking(): void;
  turnOn(passphrase: string, recoveryKey: string, progress?: Progress): Promise<void>;
  turnOff(secret: string, progress?: Progress): Promise<void>;
  changePassphrase(secret: string, passphrase: string): Promise<void>;
  changeRecoveryKey(secret: string, recoveryKey: string): Promise<void>;
  /** What a backup is encrypted with, or null if the lock is off. */
  sealing(): Promise<{ keyring: Keyring; cipher: Cipher } | null>;
}

export interface Vault {
  readonly device: DeviceStore;
  readonly lock: Lock;
  /** Throws `locked` until unlocked, and `newer-format` if a later release wrote the diary. */
  stores(): Promise<Stores>;
  /** Gives an empty diary the secret of a backup, and the backup's lock if it has none of its own. */
  adopt(secret: string, lock: OpenKeyring | null): Promise<void>;
  /** Deletes the diary, its index and the device's facts. It needs no passphrase. */
  erase(): Promise<void>;
  /** Hears when the lock's state may have changed, or damage was noticed. Returns the way to stop. */
  onChange(listener: () => void): () => void;
  /** Hears of each write that this tab makes to memories or records, before the write resolves. */
  onWrite(listener: (written: Written) => void): void;
  close(): Promise<void>;
}
