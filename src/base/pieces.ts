import type { Bytes } from './cipher.ts';

/** Small, because many a file is opened only to see how it starts. */
const FIRST_SLICE_BYTES = 2 ** 16;
const SLICE_BYTES = 2 ** 20;

/** Yields a stream's chunks, and cancels it if the caller stops early. Safari cannot iterate a stream. */
export async function* chunksOf<T>(stream: ReadableStream<T>): AsyncGenerator<T> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** Pulls a chunk only when one is asked for. */
export function streamOf<T>(chunks: AsyncIterable<T>): ReadableStream<T> {
  const iterator = chunks[Symbol.asyncIterator]();
  const source: UnderlyingDefaultSource<T> = {
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel() {
      await iterator.return?.();
    },
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}

/** In slices, since WebKit's own `Blob.stream()` fails on very large files. */
export function streamOfBlob(blob: Blob): ReadableStream<Bytes> {
  async function* slices(): AsyncGenerator<Bytes> {
    for (let start = 0, size = FIRST_SLICE_BYTES; start < blob.size; start += size, size = SLICE_BYTES) {
      yield new Uint8Array(await blob.slice(start, start + size).arrayBuffer());
    }
  }
  return streamOf(slices());
}

export function joinBytes(parts: Uint8Array[]): Bytes {
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** Regroups bytes into pieces of one size. The last piece, and only that, is shorter; it may be empty. */
export async function* piecesOf(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  pieceBytes: number,
): AsyncGenerator<Bytes> {
  let parts: Uint8Array[] = [];
  let room = pieceBytes;
  for await (let chunk of chunks) {
    while (chunk.length >= room) {
      yield joinBytes([...parts, chunk.subarray(0, room)]);
      chunk = chunk.subarray(room);
      parts = [];
      room = pieceBytes;
    }
    parts.push(chunk);
    room -= chunk.length;
  }
  yield joinBytes(parts);
}
