import { debounce } from 'es-toolkit';
import QuickLRU from 'quick-lru';
import type { Encoder, QueryEncoding } from '../../diary/encoding.ts';
import type { Task } from '../tasks.ts';
import { measureSpeed } from './measure-speed.ts';

/** The cache holds up to twice as many. */
const CACHED_QUERIES = 32;
/** Short, so that what was searched for does not stay in memory long after the diary is locked. */
const CACHE_LIFETIME_MS = 60_000;

export const TEXT_ENCODER: Task<Encoder> = {
  createWorker: () =>
    new Worker(new URL('./encoder-worker.ts', import.meta.url), { type: 'module', name: 'encoder' }),
  measure: measureSpeed,

  connect(facts, call) {
    // A query is ranked again whenever a filter, the order or the index changes. It is encoded once.
    const queries = new QuickLRU<string, Promise<QueryEncoding>>({ maxSize: CACHED_QUERIES });
    const forgetSoon = debounce(() => queries.clear(), CACHE_LIFETIME_MS);
    return {
      ...facts,
      encodePassages: (texts) => call('indexing', (encoder) => encoder.encodePassages(texts)),
      encodeQuery(text) {
        const encoding = queries.get(text) ?? call('query', (encoder) => encoder.encodeQuery(text));
        queries.set(text, encoding);
        encoding.catch(() => queries.delete(text));
        forgetSoon();
        return encoding;
      },
    };
  },
};
