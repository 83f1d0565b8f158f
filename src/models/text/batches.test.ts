import fc from 'fast-check';
import { expect, it } from 'vitest';
import { batchesOf, RunSize } from './batches.ts';

it('runs texts alone and unpadded on WASM', () => {
  expect([...batchesOf('wasm', [70, 69], () => 1000)]).toEqual([
    { members: [0], columns: 70 },
    { members: [1], columns: 69 },
  ]);
});

it('groups texts of like length on WebGPU', () => {
  expect([...batchesOf('webgpu', [70, 10, 90, 32, 200], () => 1000)]).toEqual([
    { members: [4], columns: 208 },
    { members: [2, 0], columns: 96 },
    { members: [1, 3], columns: 32 },
  ]);
});

it('gives every text one place, in a run that is no larger than allowed', () => {
  const someLengths = fc.array(fc.integer({ min: 1, max: 256 }), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(someLengths, fc.integer({ min: 256, max: 8192 }), (lengths, allowed) => {
      const batches = [...batchesOf('webgpu', lengths, () => allowed)];
      expect(batches.flatMap(({ members }) => members).toSorted((a, b) => a - b)).toEqual([
        ...lengths.keys(),
      ]);
      for (const { members, columns } of batches) {
        expect(members.length * columns).toBeLessThanOrEqual(allowed);
        expect(Math.max(...members.map((member) => lengths[member]))).toBeLessThanOrEqual(columns);
      }
    }),
    { seed: 3, numRuns: 50 },
  );
});

it.each([
  ['fast', 0.001, 8192],
  ['middling', 0.02, 2750],
  ['slow', 1, 256],
])('sizes runs to a %s GPU, and makes them smaller for someone who types', (_name, msPerToken, tokens) => {
  const size = new RunSize();
  for (let run = 0; run < 12; run++) size.record(size.tokens(false), 5 + msPerToken * size.tokens(false));
  // The last of a request is short, and slow for its length.
  size.record(32, 5 + msPerToken * 32);
  expect(size.tokens(false)).toBeCloseTo(tokens, -1);
  expect(size.tokens(true)).toBeLessThanOrEqual(tokens);
  expect(size.tokens(true) * msPerToken).toBeLessThanOrEqual(Math.max(16, 256 * msPerToken));
});
