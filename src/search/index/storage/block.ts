import { DiaryError, hasCode } from '../../../base/errors.ts';

/** Raise it when the layout of any block changes. The diary is then embedded again; see also `WORDS_VERSION`. */
export const INDEX_VERSION = 2;

// A block is: checksum, version, section count, each section's length, then the sections. The first section
// is JSON. Each starts on a multiple of eight bytes, so that typed arrays can view it without a copy.
const FIXED_WORDS = 3;
const ALIGNMENT_BYTES = 8;

const textEncoder = new TextEncoder();
const textDecoder = new TextDecoder();

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}

export interface Block<Header> {
  header: Header;
  /** Views the next array, in the order in which they were packed. One that an earlier release lacks is empty. */
  next<T>(type: ArrayType<T>): T;
}

function damaged(why: string): DiaryError {
  return new DiaryError('damaged', `The search index cannot be used: ${why}.`);
}

/** Undefined if the bytes are damaged. */
export function unpackIfSound<T>(
  unpack: (bytes: Uint8Array | undefined) => T,
  bytes: Uint8Array | undefined,
): T | undefined {
  try {
    return unpack(bytes);
  } catch (error) {
    if (hasCode(error, 'damaged')) return undefined;
    throw error;
  }
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT_BYTES) * ALIGNMENT_BYTES;
}

/** Every step can be undone, so a change to any one word changes the result. */
function checksum(words: Int32Array): number {
  let hash = words.length;
  for (let at = 1; at < words.length; at++) {
    hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ (words[at] as number), 0x01000193);
  }
  return hash;
}

export function packBlock(header: unknown, arrays: ArrayBufferView[] = []): Uint8Array {
  const sections = [textEncoder.encode(JSON.stringify(header)), ...arrays];
  let offset = aligned((FIXED_WORDS + sections.length) * 4);
  const bytes = new Uint8Array(sections.reduce((sum, section) => sum + aligned(section.byteLength), offset));
  const words = new Int32Array(bytes.buffer);
  words.set([INDEX_VERSION, sections.length, ...sections.map((section) => section.byteLength)], 1);
  for (const section of sections) {
    bytes.set(new Uint8Array(section.buffer, section.byteOffset, section.byteLength), offset);
    offset += aligned(section.byteLength);
  }
  words[0] = checksum(words);
  return bytes;
}

/** Throws `damaged` for bytes that are missing, altered or of another version. */
export function unpackBlock<Header>(stored: Uint8Array | undefined): Block<Header> {
  if (!stored) throw damaged('a part of it is missing');
  if (stored.length === 0 || stored.length % ALIGNMENT_BYTES !== 0)
    throw damaged('a part of it is cut short');
  const bytes = stored.byteOffset % ALIGNMENT_BYTES === 0 ? stored : new Uint8Array(stored);
  const buffer = bytes.buffer as ArrayBuffer;
  const words = new Int32Array(buffer, bytes.byteOffset, bytes.length / 4);
  if (words[1] !== INDEX_VERSION) throw damaged('another version of the app wrote it');
  if (words[0] !== checksum(words)) throw damaged('a part of it fails its checksum');

  let offset = bytes.byteOffset + aligned((FIXED_WORDS + (words[2] as number)) * 4);
  const lengths = words.subarray(FIXED_WORDS, FIXED_WORDS + (words[2] as number));
  let section = 0;
  const next = <T>(type: ArrayType<T>): T => {
    const byteLength = lengths[section++] ?? 0;
    const view = new type(buffer, offset, byteLength / type.BYTES_PER_ELEMENT);
    offset += aligned(byteLength);
    return view;
  };
  return { header: JSON.parse(textDecoder.decode(next<Uint8Array>(Uint8Array))) as Header, next };
}
