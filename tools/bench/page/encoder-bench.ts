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

let worker: PackWorker<Encoder>;
const encoder: Pick<Encoder, 'encodePassages' | 'encodeQuery'> = {
  encodePassages: (texts) => worker.call('indexing', (model) => model.encodePassages(texts)),
  encodeQuery: (text) => worker.call('query', (model) => model.encodeQuery(text)),
};

/** The production build's encoder worker, behind the app's queue. */
export const encoderBench = offer({
  probeGpu,

  async open(backend: Backend, gpuFeatures: GPUFeatureName[] = []): Promise<void> {
    const script = (await ask<WorkerScripts>('workers')).encoder;
    worker = spawnWorker({ createWorker: () => new Worker(script, { type: 'module' }) }, new WorkQueue());
    await worker.fetch('text', backend, () => {});
    await worker.start({ threads: 1, gpuFeatures });
  },

  async queryMs(text: string): Promise<number> {
    const times: number[] = [];
    for (let trial = 0; trial < QUERY_TRIALS; trial++)
      times.push(await timeMs(() => encoder.encodeQuery(text)));
    return median(times);
  },

  passageMs: (text: string) => timeMs(() => encoder.encodePassages([text])),

  /** The time of each query, asked at an uneven moment while passages keep the worker busy. */
  async queriesWhileBusyMs(queries: string[], passages: string[]): Promise<number[]> {
    const asking = new AbortController();
    const indexing = (async () => {
      for (let at = 0; !asking.signal.aborted; at++)
        await encoder.encodePassages([passages[at % passages.length] as string]);
    })();
    const times: number[] = [];
    for (const query of queries) {
      await new Promise((resume) => setTimeout(resume, MIN_GAP_MS + (hashOf(query) % MIN_GAP_MS)));
      times.push(await timeMs(() => encoder.encodeQuery(query)));
    }
    asking.abort();
    await indexing;
    return times;
  },
});
