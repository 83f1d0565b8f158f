import { proxy, wrap } from 'comlink';
import { watchWorker } from '../base/worker-life.ts';
import type { PackEndpoint } from './endpoint.ts';
import type { Priority, WorkQueue } from './queue.ts';
import type { Call, Model, Task } from './tasks.ts';

/** A thread that dies inside the runtime leaves its caller waiting for ever, with no error. */
const PATIENCE_MS = 180_000;

export interface PackWorker<M> extends Omit<PackEndpoint<M>, 'holdLife'> {
  call: Call<M>;
  /** Resolves with the reason once the worker has died, hung or been stopped. Its calls then reject. */
  ended: Promise<Error>;
  /** Ending the worker is the only way to get the runtime's memory back. */
  stop(): void;
}

export function spawnWorker<M extends Model>(
  task: Pick<Task<M>, 'createWorker'>,
  queue: WorkQueue,
): PackWorker<M> {
  const worker = task.createWorker();
  const endpoint = wrap(worker) as unknown as PackEndpoint<M> & M;
  const end = (reason: string): void => life.end(new Error(reason));
  worker.addEventListener('error', (event) => {
    // Unhandled, it would pass up to the page as an error of the engine.
    event.preventDefault();
    end(event.message ? `It stopped with an error: ${event.message}` : 'Its script could not be loaded.');
  });
  const life = watchWorker(
    worker,
    'model',
    (lock) => endpoint.holdLife(lock),
    () => new Error('It stopped unexpectedly.'),
  );

  // Time spent making way is not held against it.
  let working = 0;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  function countWork(change: 1 | -1): void {
    working += change;
    clearTimeout(watchdog);
    if (working > 0) watchdog = setTimeout(() => end('It stopped answering.'), PATIENCE_MS);
  }
  function watched<T>(call: Promise<T>): Promise<T> {
    countWork(1);
    return life.whileAlive(call).finally(() => countWork(-1));
  }

  /** That of its long calls, which are all of one kind. A query is one run, and never makes way. */
  let ownPriority: Priority = 'indexing';
  function makeWay(): ReturnType<WorkQueue['makeWay']> {
    countWork(-1);
    return queue.makeWay(ownPriority).finally(() => countWork(1));
  }

  return {
    ended: life.ended,
    stop: () => end('It was stopped.'),
    fetch: (pack, backend, onProgress) => life.whileAlive(endpoint.fetch(pack, backend, proxy(onProgress))),
    start: (settings) => watched(endpoint.start(settings, proxy(makeWay))),
    call(priority, work) {
      if (priority !== 'query') ownPriority = priority;
      return queue.run(priority, () => watched(work(endpoint)));
    },
  };
}
