import type { Encoder, QueryEncoding } from '../../diary/encoding.ts';
import { recentResults } from '../recent.ts';
import type { Task } from '../tasks.ts';

const CACHED_QUERIES = 32;

export const TEXT_ENCODER: Task<Encoder> = {
  createWorker: () =>
    new Worker(new URL('./encoder-worker.ts', import.meta.url), { type: 'module', name: 'encoder' }),
  measure: async (facts, encoder) => (await import('./measure-speed.ts')).measureSpeed(facts, encoder),
  isPooled: true,

  connect(facts, call, lanes) {
    // A query is ranked again whenever a filter, the order or the index changes. It is encoded once.
    const recent = recentResults<QueryEncoding>(CACHED_QUERIES);
    return {
      ...facts,
      lanes,
      encodePassages: (texts) => call('indexing', (encoder) => encoder.encodePassages(texts)),
      encodeQuery: (text) => recent(text, () => call('query', (encoder) => encoder.encodeQuery(text))),
    };
  },
};

export const MULTILINGUAL_ENCODER: Task<Encoder> = {
  createWorker: () =>
    new Worker(new URL('./encoder-worker.ts', import.meta.url), { type: 'module', name: 'languages' }),
  isPooled: true,
  connect: (...parts) => TEXT_ENCODER.connect(...parts),
};
