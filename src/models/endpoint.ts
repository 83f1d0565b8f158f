import { expose } from 'comlink';
import { isFunction, omitBy, throttle } from 'es-toolkit';
import { holdLock, type Release } from '../base/locks.ts';
import { openGpu } from './device/gpu.ts';
import { type FetchedPack, fetchPack } from './fetch-pack.ts';
import { type Runtime, webRuntime } from './runtime.ts';
import type { Backend, DownloadProgress } from './status.ts';
import type { Facts, Model } from './tasks.ts';

const PROGRESS_INTERVAL_MS = 200;

export interface StartSettings {
  threads: number;
  gpuFeatures?: GPUFeatureName[];
  /** Has the runtime write to the console where it placed each node. */
  isVerbose?: boolean;
}

/** A pack's worker, called in this order, and then as its model. It serves one back end; a failed start is final. */
export interface PackEndpoint<M = Model> {
  /** The browser frees this lock if the worker dies, and the worker frees it if it loses its GPU. */
  holdLife(lockName: string): Promise<void>;
  /** Returns whether everything is now kept for use offline. */
  fetch(pack: string, backend: Backend, onProgress: (progress: DownloadProgress) => void): Promise<boolean>;
  start(settings: StartSettings, makeWay?: Runtime['makeWay']): Promise<Facts<M>>;
}

/** Makes this worker serve a task. `open` rejects unless the model gives the right results. */
export function servePack(open: (runtime: Runtime) => Promise<Model>): void {
  let fetched: FetchedPack | undefined;
  let endLife: Release | undefined;

  const endpoint: PackEndpoint = {
    async holdLife(lockName) {
      endLife = await holdLock(lockName, 'exclusive');
    },

    async fetch(pack, backend, onProgress) {
      const report = throttle((progress) => onProgress(progress), PROGRESS_INTERVAL_MS, {
        edges: ['leading'],
      });
      fetched = await fetchPack(pack, backend, report);
      return fetched.isStored;
    },

    async start({ threads, gpuFeatures = [], isVerbose = false }, makeWay) {
      if (!fetched) throw new Error('The model has not been fetched.');
      const { backend, source, build, contents } = fetched;
      const ort = await build.load();
      ort.env.logLevel = isVerbose ? 'verbose' : 'error';
      ort.env.wasm.numThreads = threads;
      ort.env.wasm.wasmBinary = contents.get(build.binary.url);
      ort.env.wasm.wasmPaths = { mjs: build.scriptUrl };

      const device = backend === 'webgpu' ? await openGpu(gpuFeatures) : null;
      const runtime = webRuntime(ort, source, backend, {
        logSeverityLevel: isVerbose ? 0 : 3,
        ...(device && { executionProviders: [{ name: 'webgpu', device }] }),
      });
      runtime.hasFloat16 = device?.features.has('shader-f16');
      const model = await open(runtime);
      // The files must not stay in memory beside the runtime's own copy.
      contents.clear();
      // A start has no turn in the queue to give up.
      runtime.makeWay = makeWay && (() => makeWay());
      void device?.lost.then(() => endLife?.());
      Object.assign(endpoint, model);
      return omitBy(model, isFunction) as Model;
    },
  };
  expose(endpoint);
}
