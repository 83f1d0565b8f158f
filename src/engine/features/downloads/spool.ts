import type { Bytes } from '../../../base/cipher.ts';

/** Bytes are handed on in parts of this size, so that the worker never holds a whole file. */
const PART_BYTES = 8 * 2 ** 20;
/** Up to this size a file stays in memory, and so leaves nothing to clear up. */
export const IN_MEMORY_BYTES = 4 * PART_BYTES;

/** A file on disk that is being written. */
export interface DiskFile {
  /** Throws unless all of it was written. */
  append(bytes: Bytes): void;
  /** Ends the writing. */
  finish(): Promise<Blob>;
  remove(): Promise<void>;
}

/**
 * Collects a download, and moves it to disk once it is large. A full disk is when a backup matters most,
 * and a private window has no disk, so in either case it carries on in memory.
 */
export class Spool {
  readonly #createFile: () => Promise<DiskFile | null>;
  #hasLeftDisk = false;
  #file: DiskFile | null = null;
  #bytesOnDisk = 0;
  /** What follows the bytes on disk. */
  #parts: Blob[] = [];
  #chunks: Bytes[] = [];
  #chunkBytes = 0;
  #size = 0;

  /** `createFile` gives null if the disk may not be used. */
  constructor(createFile: () => Promise<DiskFile | null>) {
    this.#createFile = createFile;
  }

  async write(chunk: Bytes): Promise<void> {
    this.#chunks.push(chunk);
    this.#chunkBytes += chunk.length;
    this.#size += chunk.length;
    if (this.#chunkBytes >= PART_BYTES) await this.#flush();
  }

  async finish(): Promise<Blob> {
    await this.#flush();
    return this.#file ? this.#file.finish() : new Blob(this.#parts);
  }

  async discard(): Promise<void> {
    await this.#file?.remove();
  }

  async #flush(): Promise<void> {
    this.#parts.push(new Blob(this.#chunks.splice(0)));
    this.#chunkBytes = 0;
    if (this.#hasLeftDisk || this.#size <= IN_MEMORY_BYTES) return;
    try {
      this.#file ??= await this.#createFile();
      if (!this.#file) return await this.#leaveDisk();
      for (let part = this.#parts[0]; part; part = this.#parts[0]) {
        this.#file.append(new Uint8Array(await part.arrayBuffer()));
        this.#bytesOnDisk += part.size;
        this.#parts.shift();
      }
    } catch {
      await this.#leaveDisk();
    }
  }

  /** Gives the space back too, since the diary's next save needs it. */
  async #leaveDisk(): Promise<void> {
    this.#hasLeftDisk = true;
    if (!this.#file) return;
    const written = (await this.#file.finish()).slice(0, this.#bytesOnDisk);
    const copies: Blob[] = [];
    for (let start = 0; start < written.size; start += PART_BYTES) {
      copies.push(new Blob([await written.slice(start, start + PART_BYTES).arrayBuffer()]));
    }
    this.#parts.unshift(...copies);
    await this.#file.remove();
    this.#file = null;
  }
}
