import { median } from 'es-toolkit';
import type { PassageReading, Reader } from '../../diary/reader.ts';
import { recentResults } from '../recent.ts';
import type { Speed } from '../status.ts';
import type { Task } from '../tasks.ts';
import { QUERY, timeMs, trialPassages } from '../text/measure-speed.ts';

const CACHED_READINGS = 128;
const TRIALS = 12;

const connect: Task<Reader>['connect'] = (facts, call) => {
  // While the diary is being indexed a query is checked again and again, mostly against the same passages.
  const recent = recentResults<PassageReading>(CACHED_READINGS);
  return {
    ...facts,
    read: (claim, passage) =>
      recent(JSON.stringify([claim, passage.text, passage.cache !== null]), () =>
        call('checking', (reader) => reader.read(claim, passage)),
      ),
  };
};

/** A reader has one job, so both figures come from one timing and choose the same back end. */
async function measure(_facts: unknown, reader: Reader): Promise<Speed> {
  const times: number[] = [];
  for (const text of trialPassages(TRIALS))
    times.push(await timeMs(() => reader.read({ text: QUERY, kind: 'description' }, { text, cache: null })));
  return { passagesPerSecond: 1000 / median(times), queryMs: median(times) };
}

export const READER: Task<Reader> = {
  createWorker: () =>
    new Worker(new URL('./reader-worker.ts', import.meta.url), { type: 'module', name: 'reader' }),
  connect,
  measure,
};

export const CAREFUL_READER: Task<Reader> = {
  createWorker: () =>
    new Worker(new URL('./careful-worker.ts', import.meta.url), { type: 'module', name: 'careful' }),
  connect,
};
