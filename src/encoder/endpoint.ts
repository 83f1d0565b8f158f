import { expose } from 'comlink';
import type { Encoder } from '../memory/encoding.ts';
import { type FetchedModel, fetchModel } from './fetch-model.ts';
import type { Backend } from './manifest.ts';
import { openEncoder, readJson } from './open-encoder.ts';
import type { EncoderEndpoint } from './protocol.ts';
import { type Defer, RunQueue } from './run-queue.ts';
import { type Checks, checkEncoder } from './self-check.ts';

/** Indexing holds off this long after a query, which leaves the cores to ranking, painting and the next key. */
const QUIET_AFTER_QUERY_MS = 300;
const PROGRESS_INTERVAL_MS = 200;

let fetched: (FetchedModel & { backend: Backend }) | null = null;
let encoder: Encoder | null = null;
let endLife = (): void => {};

const deferToMessages: Defer = (resume, isAfterQuery) => {
  if (isAfterQuery) {
    const timer = setTimeout(resume, QUIET_AFTER_QUERY_MS);
    return () => clearTimeout(timer);
  }
  // A message queues behind the queries that have arrived, without the 4 ms that a repeated timer costs.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(null);
  return () => port1.close();
};

function ready(): Encoder {
  if (!encoder) throw new Error('The encoder has not been started.');
  return encoder;
}

const endpoint: EncoderEndpoint = {
  holdLife: (lockName) =>
    new Promise((held) => {
      void navigator.locks.request(lockName, () => {
        held();
        return new Promise<void>((release) => {
          endLife = release;
        });
      });
    }),

  async fetch(backend, onProgress) {
    let reportedAt = Number.NEGATIVE_INFINITY;
    const model = await fetchModel(backend, (progress) => {
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      onProgress(progress);
    });
    fetched = { ...model, backend };
    return model.isStored;
  },

  async start({ threads, isVerbose = false }) {
    if (!fetched) throw new Error('The model has not been fetched.');
    const { backend, source, runtime, binary } = fetched;
    fetched = null;
    const ort = await runtime.load();
    ort.env.logLevel = isVerbose ? 'verbose' : 'error';
    ort.env.wasm.numThreads = threads;
    ort.env.wasm.wasmBinary = binary;
    ort.env.wasm.wasmPaths = { mjs: runtime.scriptUrl };

    const queue = new RunQueue(deferToMessages);
    const opened = await openEncoder(ort, source, {
      backend,
      queue,
      session: { logSeverityLevel: isVerbose ? 0 : 3 },
    });
    if (backend === 'webgpu') void (await ort.env.webgpu.device).lost.then(() => endLife());
    await checkEncoder(opened, await readJson<Checks>(source, source.manifest.checks));
    encoder = opened;
    return { modelId: opened.modelId, batchSize: opened.batchSize };
  },

  encodePassages: (texts) => ready().encodePassages(texts),
  encodeQuery: (text) => ready().encodeQuery(text),
};

expose(endpoint);
