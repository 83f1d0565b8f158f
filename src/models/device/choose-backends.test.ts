import { expect, it, onTestFinished, vi } from 'vitest';
import { coresFor } from './choose-backends.ts';
import { probeGpu } from './gpu.ts';

const CHROME = 'Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/156.0.0.0 Safari/537.36';

it.each([
  [32, ['shader-f16', 'subgroups', 'timestamp-query'], ['shader-f16', 'subgroups']],
  [4, ['shader-f16', 'subgroups'], ['shader-f16']],
  [32, [], []],
])('with subgroups of %i and the features %j, uses %j', async (subgroupMinSize, offered, features) => {
  onTestFinished(() => void vi.unstubAllGlobals());
  const adapter = { info: { subgroupMinSize }, features: new Set(offered) };
  vi.stubGlobal('navigator', { userAgent: CHROME, gpu: { requestAdapter: async () => adapter } });
  vi.stubGlobal('WebAssembly', { Suspending: {} });
  expect(await probeGpu()).toEqual({ kind: 'hardware', features });
});

it('leaves the page a core if there are many, and needs shared memory for threads but not for a pool', () => {
  const each = [1, 2, 4, 16].map((cores) => coresFor(cores, true));
  expect(each.map(({ threads }) => threads)).toEqual([1, 2, 3, 4]);
  expect(each.map(({ poolSize }) => poolSize)).toEqual([1, 2, 3, 8]);
  expect(coresFor(4, false)).toEqual({ threads: 1, poolSize: 3 });
});
