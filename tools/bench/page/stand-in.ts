import { expose } from 'comlink';
import { PASSAGES_PER_REQUEST } from '../../../src/encoder/batches.ts';
import type { EncoderEndpoint } from '../../../src/encoder/protocol.ts';
import { holdLock } from '../../../src/engine/locks.ts';
import { fromWire } from '../wire.ts';
import { ask } from './fetching.ts';

/** Still in their wire form, so that starting costs next to nothing. */
let knownQueries = new Map<string, string>();

/**
 * Served in place of the encoder's worker for the figures that are "without the model". The rest of the
 * production build runs unchanged. Encodings are real, and come from the same graph under Node.
 */
const endpoint: EncoderEndpoint = {
  async holdLife(lockName) {
    await holdLock(lockName, 'exclusive');
  },
  fetch: async () => true,
  async start() {
    const { modelId, queries } = await ask<{ modelId: string; queries: [string, string][] }>('start');
    knownQueries = new Map(queries);
    return { modelId, batchSize: PASSAGES_PER_REQUEST.wasm };
  },
  encodePassages: (texts) => ask('passages', texts),
  async encodeQuery(text) {
    const known = knownQueries.get(text);
    return known === undefined ? ask('query', text) : fromWire(known);
  },
};

expose(endpoint);
