import { streamOfBytes } from './source-file.ts';
import { ZipWriter } from './zip-library.ts';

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

export async function zipToBlob(members: AsyncIterable<ZipMember>): Promise<Blob> {
  const { readable, writable } = new TransformStream();
  const response = new Response(readable, { headers: { 'Content-Type': 'application/zip' } });
  const [, zip] = await Promise.all([writeZip(members, writable), response.blob()]);
  return zip;
}
