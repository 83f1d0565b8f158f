import { expect, it, onTestFinished, vi } from 'vitest';
import { chooseBackends } from './choose-backends.ts';
import { probeGpu } from './gpu.ts';

const FIREFOX = 'Mozilla/5.0 (Windows NT 10.0; rv:153.0) Gecko/20100101 Firefox/153.0';
const CHROME = 'Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/156.0.0.0 Safari/537.36';

it.each([
  ['wasm', 'auto', FIREFOX],
  ['webgpu', 'webgpu', FIREFOX],
  ['webgpu', 'auto', CHROME],
])('with a graphics card, uses %s for the setting %s in %s', async (backend, choice, userAgent) => {
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal('navigator', { userAgent, gpu: { requestAdapter: async () => ({ info: {} }) } });
  vi.stubGlobal('WebAssembly', { Suspending: {} });
  const roles = chooseBackends({ choice, gpu: await probeGpu(), gpuProblem: null, test: null });
  expect(roles).toEqual({ indexing: backend, queries: backend });
});
