import type { Backend, PackStatus } from '../../engine/contract.ts';
import { formatCount } from '../kit/format.ts';

export const BACKEND_NAMES: Record<Backend, string> = {
  wasm: 'Processor (WASM)',
  webgpu: 'Graphics card (WebGPU)',
};

export function describeUse({ backends, threads }: PackStatus): string {
  if (!backends) return 'Starting…';
  const where: Record<Backend, string> = {
    wasm: `the processor (WASM, ${formatCount(threads, 'thread')})`,
    webgpu: 'the graphics card (WebGPU)',
  };
  return backends.indexing === backends.queries
    ? `Running on ${where[backends.indexing]}.`
    : `Indexing on ${where[backends.indexing]} and searching on ${where[backends.queries]}.`;
}

/** What there is to say about the graphics card, if anything. */
export function describeGpu({ gpu, gpuProblem, choice }: PackStatus): string | null {
  if (gpuProblem !== null) return `The graphics card is not being used. ${gpuProblem}`;
  if (choice === 'wasm') return null;
  if (gpu?.kind === 'none')
    return choice === 'webgpu' ? `The processor is used instead. ${gpu.reason}` : gpu.reason;
  if (gpu?.kind === 'software')
    return 'This browser only imitates a graphics card, which is far slower than the processor.';
  return null;
}
