import type { Bytes } from '../../../base/cipher.ts';
import { randomId } from '../../../diary/memory.ts';
import { urgently } from '../../../store/db/write-queue.ts';
import { type DiskFile, Spool } from './spool.ts';

const FOLDER = 'whenabouts-downloads';
/** Shared while a download is written. Taken before the lock of the open diary, never after. */
const LOCK = 'whenabouts-downloads';
/** A page is never told that its download has ended, so a file stays this long after its last byte. */
export const KEEP_MS = 15 * 60_000;
const SWEEP_INTERVAL_MS = 60_000;

export interface DownloadOptions {
  type: string;
  /** Asked once the file is large. The lock cannot be turned on between then and the end. */
  mayUseDisk: () => Promise<boolean>;
}

/** The page's compiler sees this file through the engine's API, and does not know what only workers have. */
type WorkerFileHandle = FileSystemFileHandle & {
  createSyncAccessHandle(): Promise<{ write(bytes: Bytes): number; close(): void }>;
};

function inTurn<T>(mode: LockMode, work: () => Promise<T>): Promise<T> {
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  return locks ? (locks.request(LOCK, { mode }, work) as Promise<T>) : work();
}

/** Null if it has not been made, or if the browser has no private file system, as in a private window. */
async function existingFolder(): Promise<FileSystemDirectoryHandle | null> {
  try {
    return await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER);
  } catch {
    return null;
  }
}

async function createFile(): Promise<DiskFile> {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
  const name = randomId();
  const handle = await folder.getFileHandle(name, { create: true });
  // Safari has `createWritable` only from version 26.
  const access = await (handle as WorkerFileHandle).createSyncAccessHandle();
  return {
    append(bytes) {
      if (access.write(bytes) !== bytes.length) throw new Error('The disk is full.');
    },
    finish() {
      access.close();
      return handle.getFile();
    },
    remove() {
      access.close();
      return folder.removeEntry(name);
    },
  };
}

/** Makes a file for the page to download. Outside Chromium a Blob stays in memory, so a large one goes to disk. */
export function writeDownload<T>(
  { type, mayUseDisk }: DownloadOptions,
  write: (output: WritableStream<Bytes>) => Promise<T>,
): Promise<{ content: Blob; outcome: T }> {
  return inTurn('shared', async () => {
    const spool = new Spool(async () => ((await mayUseDisk()) ? createFile() : null));
    try {
      // The index reads an import in this thread, and each of our thousands of waits would sit out one of its steps.
      const outcome = await urgently(() =>
        write(new WritableStream({ write: (chunk) => spool.write(chunk) })),
      );
      const whole = await spool.finish();
      return { content: whole.slice(0, whole.size, type), outcome };
    } catch (error) {
      // The sweep takes what cannot be removed now.
      await spool.discard().catch(() => undefined);
      throw error;
    }
  });
}

async function removeWrittenBefore(instant: number): Promise<void> {
  const folder = await existingFolder();
  if (!folder) return;
  const names: string[] = [];
  for await (const name of folder.keys()) names.push(name);
  for (const name of names) {
    const { lastModified } = await (await folder.getFileHandle(name)).getFile();
    if (lastModified < instant) await folder.removeEntry(name);
  }
}

export function sweepDownloads(): Promise<void> {
  return inTurn('exclusive', () => removeWrittenBefore(Date.now() - KEEP_MS));
}

/** Sweeps now, for what a closed tab or a crash left, and from then on. */
export function keepSweepingDownloads(): void {
  void sweepDownloads()
    .catch(console.error)
    .then(() => setTimeout(keepSweepingDownloads, SWEEP_INTERVAL_MS));
}

/** For work that must leave no readable copy of the diary: waits for downloads being written, and removes all. */
export function withoutDownloads<T>(work: () => Promise<T>): Promise<T> {
  return inTurn('exclusive', async () => {
    await removeWrittenBefore(Number.POSITIVE_INFINITY);
    return work();
  });
}
