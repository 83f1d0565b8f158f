import { createCRC32 } from 'hash-wasm';
import { type DiaryError, messageOf } from '../../base/errors.ts';
import { chunksOf, streamOf } from '../../base/pieces.ts';
import { LIMITS, sizeText } from '../limits.ts';
import { refusal } from '../refusal.ts';
import { decodeStrictUtf8 } from '../text/decode.ts';
import { type ByteSource, blobSource } from './byte-source.ts';
import { type Bytes, bytesOf, hasSignature, type SourceFile, sourceFile } from './source-file.ts';
import { ERR_SPLIT_ZIP_FILE, type FileEntry, Reader, ZipReader } from './zip-library.ts';
import { readSmallMember } from './zip-small-member.ts';

export function isZip(head: Uint8Array): boolean {
  return ['PK\x03\x04', 'PK\x05\x06', 'PK\x07\x08'].some((signature) => hasSignature(head, signature));
}

class SourceReader extends Reader<ByteSource> {
  readonly #source: ByteSource;

  constructor(source: ByteSource, size: number) {
    super(source);
    this.#source = source;
    this.size = size;
  }

  override readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return this.#source(offset, length);
  }
}

/**
 * The files of a ZIP, under their paths in it, in the order in which they are stored. Only its directory is
 * read here. Refuses a ZIP that is cut off, encrypted or past the limits; a file's stream fails if its
 * checksum is wrong.
 */
export function readZip(blob: Blob, name: string): Promise<SourceFile[]> {
  return readZipSource(blobSource(blob), blob.size, name);
}

export async function readZipSource(source: ByteSource, size: number, name: string): Promise<SourceFile[]> {
  const entries = await listEntries(new SourceReader(source, size), name);
  if (entries.some((entry) => entry.encrypted)) {
    throw refusal(`“${name}” is an encrypted ZIP. Unpack it with its password, then import the folder.`);
  }
  checkCount(entries.length, name);
  checkExpansion(
    size,
    entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
    name,
  );
  const crc32 = await createCRC32();
  return entries
    .sort((a, b) => a.offset - b.offset)
    .map((entry) => {
      const stream = (): ReadableStream<Bytes> => streamOf(unpack(entry, name));
      const bytes = async (): Promise<Bytes> =>
        (await readSmallMember(entry, source, crc32).catch(() => null)) ?? bytesOf(stream());
      return sourceFile(entry.filename, entry.uncompressedSize, stream, bytes);
    });
}

export function checkCount(files: number, name: string): void {
  if (files <= LIMITS.files) return;
  throw refusal(`“${name}” holds more than the limit of ${LIMITS.files.toLocaleString('en')} files.`);
}

export function checkExpansion(packedBytes: number, unpackedBytes: number, name: string): void {
  if (unpackedBytes > LIMITS.unpackedBytes) {
    throw refusal(`“${name}” would unpack to more than the limit of ${sizeText(LIMITS.unpackedBytes)}.`);
  }
  if (unpackedBytes > Math.max(LIMITS.expansionFloorBytes, packedBytes * LIMITS.expansion)) {
    throw refusal(`“${name}” would unpack to more than the limit of ${LIMITS.expansion} times its size.`);
  }
}

async function listEntries(reader: SourceReader, name: string): Promise<FileEntry[]> {
  const zip = new ZipReader(reader, {
    // Paths are only ever looked up in memory, so an odd one can do no harm.
    filenameValidation: 'tolerant',
    // macOS writes UTF-8 names without saying so.
    decodeText: (bytes) => decodeStrictUtf8(bytes) ?? undefined,
  });
  const entries: FileEntry[] = [];
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      if (!entry.directory && entries.push(entry) > LIMITS.files) break;
    }
  } catch (error) {
    throw unreadable(name, error);
  }
  return entries;
}

function unreadable(name: string, cause: unknown): DiaryError {
  if (messageOf(cause) === ERR_SPLIT_ZIP_FILE) {
    return refusal(`“${name}” is one part of a split ZIP. Unpack the parts, then import the folder.`, cause);
  }
  return refusal(
    `“${name}” is a damaged or incomplete ZIP. The download was probably cut off: fetch it again.`,
    cause,
  );
}

async function* unpack(entry: FileEntry, archive: string): AsyncGenerator<Bytes> {
  let fail: (error: unknown) => void;
  const { readable, writable } = new TransformStream<Bytes, Bytes>({
    start(controller) {
      fail = (error) => controller.error(error);
    },
  });
  const written = entry.getData(writable, { checkCrc32: true });
  written.catch((error: unknown) => fail(error));
  try {
    let size = 0;
    for await (const chunk of chunksOf(readable)) {
      size += chunk.length;
      // The limits were checked against the directory, which a hostile ZIP understates.
      if (size > entry.uncompressedSize) throw new Error('it is larger than the directory says');
      yield chunk;
    }
    await written;
  } catch (error) {
    throw refusal(`“${entry.filename}” is damaged in the ZIP “${archive}” (${messageOf(error)}).`, error);
  }
}
