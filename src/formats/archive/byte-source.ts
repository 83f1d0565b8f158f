import { oneAtATime } from '../../base/locks.ts';
import { chunksOf, streamOf } from '../../base/pieces.ts';
import { refusal } from '../refusal.ts';
import type { Bytes } from './source-file.ts';

/** Bytes that can be read at any offset. A read past the end comes back short. */
export type ByteSource = (offset: number, length: number) => Promise<Bytes>;

const PIECE_BYTES = 2 ** 20;
const READ_AHEAD_BYTES = 2 ** 16;
/** ZIP readers step back a little, from a closing record to the directory before it. */
const LOOK_BACK_BYTES = 4 * 2 ** 20;

/** Small reads share one larger one, since each costs a round trip and a vault's ZIP needs thousands. */
export function blobSource(blob: Blob): ByteSource {
  const read = async (offset: number, length: number): Promise<Bytes> =>
    new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
  let held = { start: 0, bytes: new Uint8Array() };
  return async (offset, length) => {
    if (length >= READ_AHEAD_BYTES) return read(offset, length);
    if (offset < held.start || offset + length > held.start + held.bytes.length) {
      held = { start: offset, bytes: await read(offset, READ_AHEAD_BYTES) };
    }
    return held.bytes.slice(offset - held.start, offset - held.start + length);
  };
}

/**
 * Reads at any offset from a stream that only runs forwards, such as a packed archive inside another.
 * Going back starts the stream again, which costs time instead of the memory to hold it all.
 */
export function rewindingSource(open: () => ReadableStream<Bytes>): ByteSource {
  let chunks: AsyncGenerator<Bytes> | null = null;
  let held: { start: number; bytes: Bytes }[] = [];
  let end = 0;
  const inTurn = oneAtATime();

  async function fill(from: number, to: number): Promise<void> {
    if (chunks === null || from < (held[0]?.start ?? end)) {
      await chunks?.return(undefined);
      chunks = chunksOf(open());
      held = [];
      end = 0;
    }
    while (end < to) {
      const next = await chunks.next();
      if (next.done) return;
      held.push({ start: end, bytes: next.value });
      end += next.value.length;
      const keepFrom = Math.min(from, end) - LOOK_BACK_BYTES;
      while (held[1] && held[1].start <= keepFrom) held.shift();
    }
  }

  async function read(offset: number, length: number): Promise<Bytes> {
    await fill(offset, offset + length);
    const result = new Uint8Array(Math.max(0, Math.min(length, end - offset)));
    for (const { start, bytes } of held) {
      const from = Math.max(offset, start);
      const to = Math.min(offset + result.length, start + bytes.length);
      if (from < to) result.set(bytes.subarray(from - start, to - start), from - offset);
    }
    return result;
  }

  return (offset, length) =>
    inTurn(() =>
      read(offset, length).catch((error: unknown) => {
        chunks = null;
        throw error;
      }),
    );
}

/** A stretch of a source as a stream, which fails if the source ends before it does. */
export function rangeOf(
  source: ByteSource,
  offset: number,
  size: number,
  name: string,
): ReadableStream<Bytes> {
  async function* pieces(): AsyncGenerator<Bytes> {
    for (let done = 0; done < size; ) {
      const piece = await source(offset + done, Math.min(PIECE_BYTES, size - done));
      if (piece.length === 0) throw refusal(`“${name}” is incomplete: the archive is cut off inside it.`);
      done += piece.length;
      yield piece;
    }
  }
  return streamOf(pieces());
}
