import type { Encoder, QueryEncoding } from '../../diary/encoding.ts';
import { recentResults } from '../recent.ts';
import type { Task } from '../tasks.ts';
import { measureSpeed } from './measure-speed.ts';

const CACHED_QUERIES = 32;

export const TEXT_ENCODER: Task<Encoder> = {
  createWorker: () =>
    new Worker(new URL('./encoder-worker.ts', import.meta.url), { type: 'module', name: 'encoder' }),
  measure: measureSpeed,

  connect(facts, call) {
    // A query is ranked again whenever a filter, the order or the index changes. It is encoded once.
    const recent = recentResults<QueryEncoding>(CACHED_QUERIES);
    return {
      ...facts,
      encodePassages: (texts) => call('indexing', (encoder) => encoder.encodePassages(texts)),
      encodeQuery: (text) => recent(text, () => call('query', (encoder) => encoder.encodeQuery(text))),
    };
  },
};

export const MULTILINGUAL_ENCODER: Task<Encoder> = {
  createWorker: () =>
    new Worker(new URL('./encoder-worker.ts', import.meta.url), { type: 'module', name: 'languages' }),
  connect: (facts, call) => TEXT_ENCODER.connect(facts, call),
};
