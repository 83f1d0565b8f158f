import { expose } from 'comlink';
import { holdLock } from '../../../src/base/locks.ts';
import type { Encoder } from '../../../src/diary/encoding.ts';
import type { Reader } from '../../../src/diary/reader.ts';
import type { PackEndpoint } from '../../../src/models/endpoint.ts';
import type { Facts } from '../../../src/models/tasks.ts';
import { PASSAGES_PER_REQUEST } from '../../../src/models/text/batches.ts';
import { fromWire } from '../wire.ts';
import { ask } from './fetching.ts';

/** Still in their wire form, so that starting costs next to nothing. */
let knownQueries = new Map<string, string>();
let isReader = false;

/**
 * Served in place of the models' workers for the figures that are "without the model". The rest of the
 * production build runs unchanged. Encodings are real, and come from the same graph under Node. Those figures
 * end at the first response, so as a reader it only declines.
 */
const endpoint: PackEndpoint<Encoder | Reader> &
  Pick<Encoder, 'encodePassages' | 'encodeQuery'> &
  Pick<Reader, 'read'> = {
  async holdLife(lockName) {
    await holdLock(lockName, 'exclusive');
  },
  async fetch(pack) {
    isReader = pack === 'reader';
    return true;
  },
  async start() {
    if (isReader) {
      const { calibration } = (await (await fetch('/models/reader/manifest.json')).json()) as Reader;
      return { modelId: 'stand-in', calibration };
    }
    const { queries, ...facts } = await ask<Facts<Encoder> & { queries: [string, string][] }>('start');
    knownQueries = new Map(queries);
    return { ...facts, batchSize: PASSAGES_PER_REQUEST.wasm };
  },
  read: async () => ({ support: 0, answer: null }),
  encodePassages: (texts) => ask('passages', texts),
  async encodeQuery(text) {
    const known = knownQueries.get(text);
    return known === undefined ? ask('query', text) : fromWire(known);
  },
};

expose(endpoint);
