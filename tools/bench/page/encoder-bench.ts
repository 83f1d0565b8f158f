import type { Encoder } from '../../../src/diary/encoding.ts';
import { probeGpu } from '../../../src/models/device/gpu.ts';
import { WorkQueue } from '../../../src/models/queue.ts';
import type { Backend } from '../../../src/models/status.ts';
import { type PackWorker, spawnWorker } from '../../../src/models/worker-client.ts';
import { hashOf, median, timeMs } from '../statistics.ts';
import type { WorkerScripts } from './engine-link.ts';
import { ask } from './fetching.ts';
import { offer } from './offer.ts';

const QUERY_TRIALS = 5;
/** Longer than indexing holds off after a query, so that the next query meets it running. */
const MIN_GAP_MS = 350;

const queue = new WorkQueue();
let worker: PackWorker<Encoder>;
const encodeQuery = (text: string): Promise<unknown> =>
  worker.call('query', (model) => model.encodeQuery(text));
const encodePassage = (text: string, by = worker): Promise<unknown> =>
  by.call('indexing', (model) => model.encodePassages([text]));

async function start(backend: Backend, gpuFeatures?: GPUFeatureName[]): Promise<PackWorker<Encoder>> {
  const script = (await ask<WorkerScripts>('workers')).encoder;
  const started = spawnWorker<Encoder>({ createWorker: () => new Worker(script, { type: 'module' }) }, queue);
  await started.fetch('text', backend, () => {});
  await started.start({ threads: 1, gpuFeatures });
  return started;
}

/** The production build's encoder worker, behind the app's queue. */
export const encoderBench = offer({
  probeGpu,

  async open(backend: Backend, gpuFeatures?: GPUFeatureName[]): Promise<void> {
    worker = await start(backend, gpuFeatures);
  },

  async queryMs(text: string): Promise<number> {
    const times: number[] = [];
    for (let trial = 0; trial < QUERY_TRIALS; trial++) times.push(await timeMs(() => encodeQuery(text)));
    return median(times);
  },

  passageMs: (text: string) => timeMs(() => encodePassage(text)),

  /** The time of each query, asked at an uneven moment while passages keep a pool busy. */
  async queriesWhileBusyMs(queries: string[], passages: string[], poolSize: number): Promise<number[]> {
    const asking = new AbortController();
    const pool = await Promise.all(Array.from({ length: poolSize }, () => start('wasm')));
    const indexing = pool.map(async (pooled) => {
      for (let at = 0; !asking.signal.aborted; at++)
        await encodePassage(passages[at % passages.length] as string, pooled);
    });
    const times: number[] = [];
    for (const query of queries) {
      await new Promise((resume) => setTimeout(resume, MIN_GAP_MS + (hashOf(query) % MIN_GAP_MS)));
      times.push(await timeMs(() => encodeQuery(query)));
    }
    asking.abort();
    await Promise.all(indexing);
    return times;
  },
});
