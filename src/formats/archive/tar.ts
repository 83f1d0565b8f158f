import { DiaryError } from '../../base/errors.ts';
import { refusal } from '../refusal.ts';
import { type ByteSource, rangeOf } from './byte-source.ts';
import { type Bytes, hasSignature, type SourceFile, sourceFile } from './source-file.ts';
import { checkCount, checkExpansion } from './zip-reader.ts';

const BLOCK_BYTES = 512;
const LONGEST_HEADER_BYTES = 2 ** 16;

export function isTar(head: Uint8Array): boolean {
  return hasSignature(head, 'ustar', 257);
}

export function isGzip(head: Uint8Array): boolean {
  return hasSignature(head, '\x1f\x8b');
}

/** The files of a tar, as Google Takeout offers. `packedBytes` is its size before any gzip is undone. */
export async function readTar(source: ByteSource, packedBytes: number, name: string): Promise<SourceFile[]> {
  try {
    return await listFiles(source, packedBytes, name);
  } catch (error) {
    throw error instanceof DiaryError ? error : damaged(name, error);
  }
}

async function listFiles(source: ByteSource, packedBytes: number, name: string): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  let longPath: string | undefined;
  for (let offset = 0; ; ) {
    const header = await source(offset, BLOCK_BYTES);
    if (header.length === BLOCK_BYTES && header.every((byte) => byte === 0)) return files;
    const size = Number.parseInt(field(header, 124, 12), 8);
    if (!isTar(header) || !(size >= 0)) throw damaged(name);
    const start = offset + BLOCK_BYTES;
    offset = start + Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
    checkExpansion(packedBytes, offset, name);
    checkCount(files.length, name);

    const type = field(header, 156, 1);
    if (type === 'L' || type === 'x') {
      const record = field(await source(start, Math.min(size, LONGEST_HEADER_BYTES)), 0, size);
      longPath = type === 'L' ? record : /^\d+ path=(.*)$/m.exec(record)?.[1];
      continue;
    }
    const path = longPath ?? `${field(header, 345, 155)}/${field(header, 0, 100)}`;
    longPath = undefined;
    if (type === '0' || type === '')
      files.push(sourceFile(path, size, () => rangeOf(source, start, size, path)));
  }
}

function field(bytes: Bytes, offset: number, length: number): string {
  return new TextDecoder().decode(bytes.subarray(offset, offset + length)).split('\0')[0] ?? '';
}

function damaged(name: string, cause?: unknown): DiaryError {
  return refusal(
    `“${name}” is not a complete tar archive. It may be damaged or cut off: fetch it again.`,
    cause,
  );
}
