// oxlint-disable-next-line typescript/triple-slash-reference -- each layer that reaches this file needs the declaration
/// <reference path="./pako.d.ts" />
import type { IHasher } from 'hash-wasm';
import { Inflate } from 'pako/lib/inflate.js';
import type { ByteSource } from './byte-source.ts';
import { type Bytes, SMALL_FILE_BYTES } from './source-file.ts';
import type { FileEntry } from './zip-library.ts';

const STORED = 0;
const DEFLATED = 8;
const LOCAL_HEADER_BYTES = 30;
const NAME_LENGTH_AT = 26;
const EXTRA_LENGTH_AT = 28;

/**
 * Unpacks a small member without streams, which cost about a millisecond each to set up. Null for any other
 * member, and for one that fails its checksum: the ZIP library then reads it, and names the fault.
 */
export async function readSmallMember(
  entry: FileEntry,
  source: ByteSource,
  crc32: IHasher,
): Promise<Bytes | null> {
  const { offset, compressedSize, uncompressedSize, compressionMethod } = entry;
  const isSmall = Math.max(compressedSize, uncompressedSize) <= SMALL_FILE_BYTES;
  if (!isSmall || (compressionMethod !== STORED && compressionMethod !== DEFLATED)) return null;
  const header = await source(offset, LOCAL_HEADER_BYTES);
  const lengthAt = (at: number): number => (header[at] ?? 0) + 256 * (header[at + 1] ?? 0);
  const start = offset + LOCAL_HEADER_BYTES + lengthAt(NAME_LENGTH_AT) + lengthAt(EXTRA_LENGTH_AT);
  const packed = await source(start, compressedSize);
  const bytes = compressionMethod === STORED ? packed : inflated(packed, uncompressedSize);
  if (bytes.length !== uncompressedSize) return null;
  return Number.parseInt(crc32.init().update(bytes).digest(), 16) === entry.crc32 ? bytes : null;
}

/** A member that is larger than `size` comes back one byte too long. */
function inflated(packed: Bytes, size: number): Bytes {
  const inflate = new Inflate({ raw: true, chunkSize: size + 1 });
  let first: Bytes | undefined;
  inflate.onData = (chunk) => {
    first ??= chunk;
  };
  inflate.push(packed, true);
  return first ?? new Uint8Array();
}
