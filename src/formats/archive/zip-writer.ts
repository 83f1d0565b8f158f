import { streamOfBytes } from './source-file.ts';
import { ZipWriter } from './zip-library.ts';

const PART_BYTES = 8 * 2 ** 20;

export interface ZipMember {
  path: string;
  content: string | ReadableStream<Uint8Array>;
  /** For photos, videos and ciphertext, which packing would only slow down. */
  isStored?: boolean;
}

/** Writes members one at a time, so that only a chunk is ever in memory. A failure aborts the output. */
export async function writeZip(members: AsyncIterable<ZipMember>, output: WritableStream): Promise<void> {
  const zip = new ZipWriter(output, { preventClose: true });
  try {
    for await (const { path, content, isStored } of members) {
      const stream = typeof content === 'string' ? streamOfBytes(new TextEncoder().encode(content)) : content;
      await zip.add(path, stream, isStored ? { level: 0 } : {});
    }
    await zip.close();
    await output.close();
  } catch (error) {
    if (!output.locked) await output.abort(error);
    throw error;
  }
}

/** The ZIP as a Blob, which the browser keeps outside the worker's memory and moves to disk when large. */
export async function zipToBlob(members: AsyncIterable<ZipMember>): Promise<Blob> {
  const parts: Blob[] = [];
  let pending: BlobPart[] = [];
  let pendingBytes = 0;
  const flush = (): void => {
    parts.push(new Blob(pending));
    pending = [];
    pendingBytes = 0;
  };
  const sink = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      pending.push(chunk);
      pendingBytes += chunk.length;
      if (pendingBytes >= PART_BYTES) flush();
    },
    close: flush,
  });
  await writeZip(members, sink);
  return new Blob(parts, { type: 'application/zip' });
}
