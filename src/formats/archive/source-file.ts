import type { Bytes } from '../../base/cipher.ts';
import { chunksOf, joinBytes } from '../../base/pieces.ts';

export type { Bytes };

/** A file of an import, loose or inside an archive. Its bytes are read only on demand. */
export interface SourceFile {
  /** From the top of what was dropped. An archive counts as a folder. */
  path: string;
  size: number;
  /** Some archives can only be read forwards: reading files in this order takes one pass over them. */
  position: number;
  stream(): ReadableStream<Bytes>;
  /** All of it at once. For a small file this costs far less than setting up a stream. */
  bytes(): Promise<Bytes>;
}

/** Up to this size a file is read in one piece. */
export const SMALL_FILE_BYTES = 2 ** 16;

let filesSeen = 0;

export function sourceFile(
  path: string,
  size: number,
  stream: () => ReadableStream<Bytes>,
  bytes = (): Promise<Bytes> => bytesOf(stream()),
): SourceFile {
  filesSeen += 1;
  return { path, size, position: filesSeen, stream, bytes };
}

export function bytesOf(stream: ReadableStream<Bytes>): Promise<Bytes> {
  return headOf(stream, Number.POSITIVE_INFINITY);
}

export function streamOfBytes(bytes: Bytes): ReadableStream<Bytes> {
  return new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
}

/** The first bytes of a stream; fewer if it is shorter. */
export async function headOf(stream: ReadableStream<Bytes>, length: number): Promise<Bytes> {
  const chunks: Bytes[] = [];
  let size = 0;
  for await (const chunk of chunksOf(stream)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= length) break;
  }
  return joinBytes(chunks).subarray(0, length);
}

/** Whether the bytes spell a signature, given as one character a byte. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  return String.fromCharCode(...bytes.subarray(offset, offset + signature.length)) === signature;
}
