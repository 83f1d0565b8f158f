import type { GpuSupport } from './device/gpu.ts';

export type Backend = 'wasm' | 'webgpu';
export type BackendChoice = 'auto' | Backend;

/** The two jobs may be given to different back ends: a GPU that wins at batches can lose at one short query. */
export type Roles<T> = Record<'indexing' | 'queries', T>;

export type Speed = Record<'passagesPerSecond' | 'queryMs', number>;
/** `building` is what the local server is doing, before it has any bytes to send. */
export type DownloadProgress = Record<'doneBytes' | 'totalBytes', number> & { building?: string };

/** What "Test this device" found for each back end. */
export type DeviceTest = Record<Backend, Speed | { problem: string }>;

export const IDLE_STATUS = {
  /** False for a pack whose switch is off. It is then never fetched or loaded. */
  isOn: true,
  phase: 'idle' as 'idle' | 'loading' | 'ready' | 'failed',
  /** Why the model will not load, in the phase `failed`. */
  problem: null as string | null,
  /** Null unless files are being downloaded. */
  download: null as DownloadProgress | null,
  /** Whether the model and its runtime are kept for use offline. */
  isStored: false,
  /** Null until it is ready. */
  backends: null as Roles<Backend> | null,
  /** How many threads WASM is given. */
  threads: 1,
  choice: 'auto' as BackendChoice,
  gpu: null as GpuSupport | null,
  /** Why WebGPU was given up. */
  gpuProblem: null as string | null,
  test: null as DeviceTest | null,
};
export type PackStatus = typeof IDLE_STATUS;
