import * as v from 'valibot';
import type { Bytes } from '../../base/cipher.ts';
import { chunksOf, joinBytes } from '../../base/pieces.ts';
import type { IndexValue } from './layout.ts';

/** A frame is two little-endian 32-bit lengths, then the JSON `[table, key]`, then the value. */
const LENGTHS_BYTES = 8;

const labelSchema = v.tuple([v.picklist(['blocks', 'rows']), v.string()]);

export function toFrames(values: IndexValue[]): Bytes {
  return joinBytes(
    values.flatMap(([table, key, value]) => {
      const label = new TextEncoder().encode(JSON.stringify([table, key]));
      const lengths = new DataView(new ArrayBuffer(LENGTHS_BYTES));
      lengths.setUint32(0, label.length, true);
      lengths.setUint32(4, value.length, true);
      return [new Uint8Array(lengths.buffer), label, value];
    }),
  );
}

/** The whole frames at the start of the bytes, what is left over, and the size that it must grow to. */
function splitFrames(bytes: Bytes): { values: IndexValue[]; rest: Bytes; neededBytes: number } {
  const values: IndexValue[] = [];
  let rest = bytes;
  while (rest.length >= LENGTHS_BYTES) {
    const lengths = new DataView(rest.buffer, rest.byteOffset);
    const labelEnd = LENGTHS_BYTES + lengths.getUint32(0, true);
    const end = labelEnd + lengths.getUint32(4, true);
    if (rest.length < end) return { values, rest, neededBytes: end };
    const label = v.parse(
      labelSchema,
      JSON.parse(new TextDecoder().decode(rest.subarray(LENGTHS_BYTES, labelEnd))),
    );
    values.push([...label, rest.subarray(labelEnd, end)]);
    rest = rest.subarray(end);
  }
  return { values, rest, neededBytes: LENGTHS_BYTES };
}

/** Yields the values a few megabytes at a time. Throws if the last frame is cut off. */
export async function* framesOf(
  stream: ReadableStream<Bytes>,
  batchBytes = 2 ** 22,
): AsyncGenerator<IndexValue[]> {
  let chunks: Bytes[] = [];
  let missingBytes = batchBytes;
  for await (const chunk of chunksOf(stream)) {
    chunks.push(chunk);
    missingBytes -= chunk.length;
    if (missingBytes > 0) continue;
    const { values, rest, neededBytes } = splitFrames(joinBytes(chunks));
    chunks = [rest];
    missingBytes = Math.max(neededBytes, batchBytes) - rest.length;
    yield values;
  }
  const { values, rest } = splitFrames(joinBytes(chunks));
  if (rest.length > 0) throw new Error('its last value is cut off');
  yield values;
}
