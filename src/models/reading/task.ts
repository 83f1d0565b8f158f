import type { PassageReading, Reader } from '../../diary/reader.ts';
import { recentResults } from '../recent.ts';
import type { Task } from '../tasks.ts';

const CACHED_READINGS = 128;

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

export const READER: Task<Reader> = {
  createWorker: () =>
    new Worker(new URL('./reader-worker.ts', import.meta.url), { type: 'module', name: 'reader' }),
  connect,
  measure: async (_facts, reader) => (await import('./measure-speed.ts')).measureSpeed(reader),
};

export const CAREFUL_READER: Task<Reader> = {
  createWorker: () =>
    new Worker(new URL('./careful-worker.ts', import.meta.url), { type: 'module', name: 'careful' }),
  connect,
};
