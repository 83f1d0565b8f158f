import type { Encoder } from '../../../src/diary/encoding.ts';
import type { IndexStorage } from '../../../src/diary/index-storage.ts';
import { ChangeFollower } from '../../../src/engine/indexing/change-follower.ts';
import type { TextManifest } from '../../../src/models/text/manifest.ts';
import { OffsetTokenizer } from '../../../src/models/text/tokenizer.ts';
import type { Stores } from '../../../src/store/types.ts';
import type { Recording } from '../recordings.ts';
import { timeMs } from '../statistics.ts';
import { copier } from './copies.ts';
import { ask } from './fetching.ts';

const PASSAGES_AT_ONCE = 128;
const PASSAGES_PER_STORE = 2048;
const VALUES_PER_READ = 500;

export interface Filled {
  passages: number;
  /** Taking in and storing the vectors, without making them. */
  storeMs: number;
  /** Merging segments and preparing NEAR. */
  upkeepMs: number;
  longestUpkeepSliceMs: number;
  indexBytes: number;
}

async function copyingEncoder(onSpent: (ms: number) => void): Promise<Encoder> {
  const model = await ask<Omit<TextManifest, 'tokenizer'> & { tokenizer: object }>('model');
  const recording = await ask<Recording>('our-recording');
  const tokenizer = new OffsetTokenizer(model.tokenizer, model.maxTokens);
  const vectorsOf = copier(recording, model.dimensions);
  const tokenBytes = model.dimensions / 8;
  const bitsOf = new Map(recording.tokenBits);
  const someBits = recording.tokenBits.map(([, bits]) => bits);
  return {
    modelId: model.id,
    calibration: model.calibration,
    batchSize: PASSAGES_AT_ONCE,
    encodeQuery: (text) => ask('query', text),
    async encodePassages(texts) {
      const start = performance.now();
      const encodings = texts.map((text) => {
        const { tokens } = tokenizer.tokenize('', text);
        const tokenBits = new Uint8Array(tokens.length * tokenBytes);
        tokens.forEach(({ id }, at) => {
          tokenBits.set(bitsOf.get(id) ?? (someBits[id % someBits.length] as Uint8Array), at * tokenBytes);
        });
        return { vectors: vectorsOf(text), tokens, tokenBits };
      });
      onSpent(performance.now() - start);
      return encodings;
    },
  };
}

/** Embeds an imported diary with copied vectors, through the app's own index and store. */
export async function fill(stores: Stores): Promise<Filled> {
  let copyingMs = 0;
  const encoder = await copyingEncoder((ms) => {
    copyingMs += ms;
  });
  const follower = new ChangeFollower(stores, { mayWrite: async () => true });
  await follower.catchUp();

  const embeddingMs = await timeMs(async () => {
    for (let round = 1; (await follower.embed(encoder)) > 0; round++) {
      if ((round * PASSAGES_AT_ONCE) % PASSAGES_PER_STORE === 0) await follower.flush();
    }
    await follower.flush();
  });

  const slices: number[] = [];
  const upkeepMs = await timeMs(async () => {
    for (let hasMore = true; hasMore; ) {
      const start = performance.now();
      hasMore = (await follower.maintain()) === true;
      slices.push(performance.now() - start);
    }
    await follower.flush();
  });

  const { passages, embedded } = (await follower.index()).progress();
  if (embedded !== passages) throw new Error(`Only ${embedded} of ${passages} passages were embedded.`);
  return {
    passages,
    storeMs: embeddingMs - copyingMs,
    upkeepMs,
    longestUpkeepSliceMs: Math.max(...slices),
    indexBytes: await bytesIn(stores.index),
  };
}

async function bytesIn(storage: IndexStorage): Promise<number> {
  let bytes = 0;
  for (const table of ['blocks', 'rows'] as const) {
    const keys = await storage.keys(table);
    bytes += keys.reduce((sum, key) => sum + key.length, 0);
    while (keys.length > 0) {
      for (const value of await storage.read(table, keys.splice(0, VALUES_PER_READ)))
        bytes += value?.length ?? 0;
    }
  }
  return bytes;
}
