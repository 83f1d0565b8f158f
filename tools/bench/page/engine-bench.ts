import { createListeners } from '../../../src/base/listeners.ts';
import { createMemory, type Memory } from '../../../src/diary/memory.ts';
import type { EngineEvent, IndexingStatus } from '../../../src/engine/host/events.ts';
import type { Backend } from '../../../src/models/status.ts';
import { timeMs } from '../statistics.ts';
import { linkEngine, until } from './engine-link.ts';
import { ask } from './fetching.ts';
import { offer } from './offer.ts';

const RESULTS = 10;

const { listen, tell } = createListeners<EngineEvent>();
const linking = linkEngine(tell);

async function indexingReaches(phase: IndexingStatus['phase'], abovePassages = -1): Promise<void> {
  const engine = await linking;
  await until(async () => {
    const status = await engine.search.indexingStatus();
    if (status.problem !== null) throw new Error(status.problem);
    return status.phase === phase && status.total > abovePassages;
  });
}

async function setPaused(isIndexingPaused: boolean): Promise<void> {
  await (await linking).settings.update({ isIndexingPaused });
}

/** Imports with embedding paused, and returns how long it took until all was findable by keyword and stored. */
async function importPaused(jsonLines: string): Promise<number> {
  const engine = await linking;
  const { total } = await engine.search.indexingStatus();
  await setPaused(true);
  return timeMs(async () => {
    await engine.imports.run(crypto.randomUUID(), [{ path: 'memories.jsonl', blob: new Blob([jsonLines]) }]);
    await indexingReaches('paused', total);
  });
}

export const engineBench = offer({
  /** Waits for the index, the encoder and the reader, on one back end. Returns the encoder's threads. */
  async ready(backend: Backend = 'wasm'): Promise<number> {
    const engine = await linking;
    await engine.encoder.noteLastExit(Date.now());
    if ((await engine.encoder.status()).choice !== backend) await engine.encoder.choose(backend);
    await until(async () => {
      const { text, reader } = await engine.packs.statuses();
      const problem = text.problem ?? text.gpuProblem ?? reader.problem;
      if (problem !== null) throw new Error(problem);
      return text.phase === 'ready' && reader.phase === 'ready';
    });
    await until(async () => (await engine.search.indexingStatus()).phase !== 'reading');
    return (await engine.encoder.status()).threads;
  },

  importPaused,
  importDiary: async (size: number) => importPaused(await ask<string>('diary', size)),

  async waitingPassages(): Promise<number> {
    const { total, done } = await (await linking).search.indexingStatus();
    return total - done;
  },

  resume: () => setPaused(false),

  /** Lets a paused index embed and store what is waiting, and returns how long that took. As the app does, it listens. */
  finishIndexing: () =>
    timeMs(async () => {
      let stop = (): void => {};
      const finished = new Promise<void>((done, failed) => {
        stop = listen((event) => {
          if (event.type !== 'indexing') return;
          if (event.status.problem !== null) failed(new Error(event.status.problem));
          if (event.status.phase === 'done') done();
        });
      });
      await setPaused(false);
      await finished.finally(stop);
    }),

  async query(text: string): Promise<number> {
    const engine = await linking;
    const start = performance.now();
    const { gate, hits } = await engine.search.find({ text, limit: RESULTS });
    const tookMs = performance.now() - start;
    if (hits.length > 0 && gate === null) throw new Error(`"${text}" was ranked without its vectors.`);
    return tookMs;
  },

  /** The time from a query's first response to its checked one. Null if nothing was left to check. */
  async checkMs(text: string): Promise<number | null> {
    const { search } = await linking;
    if ((await search.find({ text, limit: RESULTS })).checking !== 'pending') return null;
    const start = performance.now();
    const { checking } = await search.check({ text, limit: RESULTS });
    return checking === 'done' ? performance.now() - start : null;
  },

  /** Saves a new entry or an edit, and then waits for it to be embedded. */
  async save(text: string, edited: Memory | null): Promise<{ memory: Memory; tookMs: number }> {
    const engine = await linking;
    const start = performance.now();
    const { memory } = await engine.memories.save({
      ...(edited ?? createMemory({ when: '2024-05-06' })),
      text,
    });
    const tookMs = performance.now() - start;
    // A search waits for the index to catch up with the diary.
    await engine.search.find({ text: '', limit: 1 });
    await new Promise((resume) => setTimeout(resume, 100));
    await indexingReaches('done');
    return { memory, tookMs };
  },
});
