import type { GpuSupport } from '../../encoder/gpu.ts';
import type { Backend } from '../../encoder/manifest.ts';
import type { DownloadProgress } from '../../encoder/model-cache.ts';

export type { Backend };
export type BackendChoice = 'auto' | Backend;

/** The two jobs may be given to different back ends: a GPU that wins at batches can lose at one short query. */
export type Roles<T> = Record<'indexing' | 'queries', T>;

export interface Speed {
  passagesPerSecond: number;
  queryMs: number;
}

/** What "Test this device" found for each back end. */
export type DeviceTest = Record<Backend, Speed | { problem: string }>;

export interface EncoderStatus {
  phase: 'idle' | 'loading' | 'ready' | 'failed';
  /** Why the model will not load, in the phase `failed`. */
  problem: string | null;
  /** Null unless files are being downloaded. */
  download: DownloadProgress | null;
  /** Whether the model and its runtime are kept for use offline. */
  isStored: boolean;
  /** Null until it is ready. */
  backends: Roles<Backend> | null;
  /** How many threads WASM is given. */
  threads: number;
  choice: BackendChoice;
  gpu: GpuSupport | null;
  /** Why WebGPU was given up. */
  gpuProblem: string | null;
  test: DeviceTest | null;
}

export const IDLE_STATUS: EncoderStatus = {
  phase: 'idle',
  problem: null,
  download: null,
  isStored: false,
  backends: null,
  threads: 1,
  choice: 'auto',
  gpu: null,
  gpuProblem: null,
  test: null,
};
