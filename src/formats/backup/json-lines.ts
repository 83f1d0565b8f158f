import type { Bytes } from '../../base/cipher.ts';
import { chunksOf } from '../../base/pieces.ts';

export function toJsonLines(values: unknown[]): Bytes {
  return new TextEncoder().encode(values.map((value) => `${JSON.stringify(value)}\n`).join(''));
}

/** The lines that are not blank. */
export async function* linesOf(stream: ReadableStream<Bytes>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of chunksOf(stream)) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines.filter((line) => line.trim() !== '');
  }
  if (unfinished.trim() !== '') yield unfinished;
}
