import type { Backend, DeviceTest, PackStatus, Roles } from '../status.ts';

/** One short text at a time cannot keep more busy. */
const MAX_THREADS = 4;

type Circumstances = Pick<PackStatus, 'choice' | 'gpu' | 'gpuProblem' | 'test'>;

export function chooseBackends({ choice, gpu, gpuProblem, test }: Circumstances): Roles<Backend> {
  if (gpuProblem !== null || gpu === null || gpu.kind === 'none') return both('wasm');
  if (choice !== 'auto') return both(choice);
  if (gpu.kind === 'software') return both('wasm');
  return test ? fasterOf(test) : both(gpu.isSlowToAnswer ? 'wasm' : 'webgpu');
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

/** Threads need cross-origin isolation. With more than two cores, one is left to the page. */
export function threadsFor(cores: number, isIsolated: boolean): number {
  if (!isIsolated) return 1;
  return Math.min(MAX_THREADS, cores > 2 ? cores - 1 : Math.max(1, cores));
}
