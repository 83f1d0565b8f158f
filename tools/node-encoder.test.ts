import { expect, it, vi } from 'vitest';
import { readJson } from '../src/models/manifest.ts';
import { checkEncoder } from '../src/models/text/self-check.ts';
import { checkoutModel } from './model/checkout.ts';
import { createNodeEncoder } from './node-encoder.ts';

vi.mock('onnxruntime-node', () => {
  throw new Error('Cannot find module ../bin/napi-v6/darwin/x64/onnxruntime_binding.node');
});

it('gives the right vectors on a system for which onnxruntime-node has no binary', async () => {
  const source = await checkoutModel();
  const checks = await readJson(source, source.manifest.checks);
  await expect(checkEncoder(await createNodeEncoder(), checks)).resolves.toBeUndefined();
});
