import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { streamOfBlob } from './pieces.ts';

it.each([0, 1, 2 ** 16, 2 ** 16 + 1, 3_000_000])(
  'streams a Blob of %i bytes without Blob.stream()',
  async (size) => {
    const bytes = randomBytes(size);
    const blob = Object.assign(new Blob([bytes]), { stream: null });
    expect(bytes.equals(Buffer.from(await new Response(streamOfBlob(blob)).arrayBuffer()))).toBe(true);
  },
);
