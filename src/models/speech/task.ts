import type { Task } from '../tasks.ts';
import type { Listener } from './hearing.ts';

export const SPEECH: Task<Listener> = {
  createWorker: () =>
    new Worker(new URL('./speech-worker.ts', import.meta.url), { type: 'module', name: 'speech' }),
  connect: (facts, call) => ({
    ...facts,
    hear: (samples, language) => call('attachments', (listener) => listener.hear(samples, language)),
    rehearse: () => call('attachments', (listener) => listener.rehearse()),
  }),
  /** It has one job, so both figures come from one timing and choose the same back end. */
  async measure(_facts, listener) {
    const { timeMs } = await import('../text/measure-speed.ts');
    const ms = await timeMs(() => listener.rehearse());
    return { passagesPerSecond: 1000 / ms, queryMs: ms };
  },
};
