import fc from 'fast-check';
import { expect, it } from 'vitest';
import { GPU_COLUMNS, GPU_ROWS, planBatches } from './batches.ts';

it('runs texts alone and unpadded on WASM', () => {
  expect(planBatches('wasm', [7, 70])).toEqual([
    { members: [0], rows: 1, columns: 7 },
    { members: [1], rows: 1, columns: 70 },
  ]);
});

it('groups texts of like length on WebGPU', () => {
  expect(planBatches('webgpu', [70, 10, 90, 32, 200])).toEqual([
    { members: [1, 3], rows: 4, columns: 32 },
    { members: [0, 2], rows: 4, columns: 96 },
    { members: [4], rows: 1, columns: 256 },
  ]);
});

it('gives every text one place, in a fixed shape that is at least half full', () => {
  const someLengths = fc.array(fc.integer({ min: 1, max: 256 }), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(someLengths, (lengths) => {
      const batches = planBatches('webgpu', lengths);
      expect(batches.flatMap((batch) => batch.members).toSorted((a, b) => a - b)).toEqual([
        ...lengths.keys(),
      ]);
      for (const { members, rows, columns } of batches) {
        expect(GPU_ROWS.includes(rows) && GPU_COLUMNS.includes(columns)).toBe(true);
        expect(members.length <= rows && rows <= 2 * members.length).toBe(true);
        expect(members.every((member) => lengths[member] <= columns)).toBe(true);
      }
    }),
    { seed: 3, numRuns: 50 },
  );
});
