import { expect, test } from 'vitest';
import { KERNELS_BASE64 } from '../../src/search/index/vectors/kernel-bytes.ts';
import { assembleKernels } from './assemble.ts';

test('the committed kernels are what their source assembles to (else run `npm run kernels`)', async () => {
  expect(Buffer.from(await assembleKernels()).toString('base64')).toBe(KERNELS_BASE64);
});
