import type { Backend, DeviceTest, PackStatus, Roles } from '../status.ts';

/** One text at a time cannot keep more busy. */
const MAX_THREADS = 4;
/** Beyond this, a laptop only gets hotter. */
const MAX_POOL = 8;

type Circumstances = Pick<PackStatus, 'choice' | 'gpu' | 'gpuProblem' | 'test'>;

/** Null where it takes a timing to tell. */
export function chooseBackends({ choice, gpu, gpuProblem, test }: Circumstances): Roles<Backend> | null {
  if (gpuProblem !== null || gpu === null || gpu.kind === 'none') return both('wasm');
  if (choice !== 'auto') return both(choice);
  if (gpu.kind === 'software') return both('wasm');
  return test && fasterOf(test);
}

function both(backend: Backend): Roles<Backend> {
  return { indexing: backend, queries: backend };
}

function fasterOf({ wasm, webgpu }: DeviceTest): Roles<Backend> {
  if ('problem' in webgpu) return both('wasm');
  if ('problem' in wasm) return both('webgpu');
  return {
    indexing: webgpu.passagesPerSecond > wasm.passagesPerSecond ? 'webgpu' : 'wasm',
    queries: webgpu.queryMs < wasm.queryMs ? 'webgpu' : 'wasm',
  };
}

/** How many threads one worker may have, and how many workers a pool. With more than two cores, one is left to the page. */
export function coresFor(cores: number, canShareMemory: boolean): Record<'threads' | 'poolSize', number> {
  const usable = cores > 2 ? cores - 1 : Math.max(1, cores);
  return {
    threads: canShareMemory ? Math.min(MAX_THREADS, usable) : 1,
    poolSize: Math.min(MAX_POOL, usable),
  };
}
