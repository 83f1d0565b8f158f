import { OffsetTokenizer } from '../../../src/encoder/tokenizer.ts';
import { LiveIndex } from '../../../src/engine/indexing/live-index.ts';
import { type Encoder, TOKEN_BYTES } from '../../../src/memory/encoding.ts';
import type { IndexStorage } from '../../../src/memory/index-storage.ts';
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
  const model = await ask<{ id: string; tokenizer: object; maxTokens: number }>('model');
  const recording = await ask<Recording>('our-recording');
  const tokenizer = new OffsetTokenizer(model.tokenizer, model.maxTokens);
  const vectorsOf = copier(recording);
  const bitsOf = new Map(recording.tokenBits);
  const someBits = recording.tokenBits.map(([, bits]) => bits);
  return {
    modelId: model.id,
    batchSize: PASSAGES_AT_ONCE,
    encodeQuery: (text) => ask('query', text),
    async encodePassages(texts) {
      const start = performance.now();
      const encodings = texts.map((text) => {
        const { tokens } = tokenizer.tokenize('', text);
        const tokenBits = new Uint8Array(tokens.length * TOKEN_BYTES);
        tokens.forEach(({ id }, at) => {
          tokenBits.set(bitsOf.get(id) ?? (someBits[id % someBits.length] as Uint8Array), at * TOKEN_BYTES);
        });
        return { vectors: vectorsOf(text), tokens, tokenBits };
      });
      onSpent(performance.now() - start);
      return encodings;
    },
  };
}

/** Embeds an imported diary with copied vectors, through the app's own index and store. */
export async function fill({ diary, index: storage }: Stores): Promise<Filled> {
  let copyingMs = 0;
  const encoder = await copyingEncoder((ms) => {
    copyingMs += ms;
  });
  const live = await LiveIndex.open(diary, storage);
  while ((await live.applyChanges()).remaining > 0);

  const embeddingMs = await timeMs(async () => {
    for (let round = 1; (await live.embed(encoder)) > 0; round++) {
      if ((round * PASSAGES_AT_ONCE) % PASSAGES_PER_STORE === 0) await live.flush();
    }
    await live.flush();
  });

  const slices: number[] = [];
  const upkeepMs = await timeMs(async () => {
    for (let hasMore = true; hasMore; ) {
      const start = performance.now();
      hasMore = await live.maintain();
      slices.push(performance.now() - start);
    }
    await live.flush();
  });

  const { passages, embedded } = live.index.progress();
  if (embedded !== passages) throw new Error(`Only ${embedded} of ${passages} passages were embedded.`);
  return {
    passages,
    storeMs: embeddingMs - copyingMs,
    upkeepMs,
    longestUpkeepSliceMs: Math.max(...slices),
    indexBytes: await bytesIn(storage),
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
