export interface WorkerLife {
  hasStarted: boolean;
  signal: AbortSignal;
  /** Resolves with the reason once the worker has died or been ended. */
  ended: Promise<Error>;
  end(reason: Error): void;
  /** Comlink never answers a call to a dead worker. This rejects it with the reason. */
  whileAlive<T>(call: Promise<T>): Promise<T>;
}

/** `holdLock` has the worker take a Web Lock. The browser frees it if the worker dies, and gives no other sign. */
export function watchWorker(
  worker: Worker,
  name: string,
  holdLock: (lockName: string) => Promise<void>,
  explainLoss: (hadStarted: boolean) => Error,
): WorkerLife {
  const ending = new AbortController();
  const { signal } = ending;
  const life: WorkerLife = {
    hasStarted: false,
    signal,
    ended: new Promise((resolve) => signal.addEventListener('abort', () => resolve(signal.reason))),
    end(reason) {
      worker.terminate();
      ending.abort(reason);
    },
    whileAlive: (call) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const fail = (): void => reject(signal.reason);
        signal.addEventListener('abort', fail);
        call.then(resolve, reject).finally(() => signal.removeEventListener('abort', fail));
      }),
  };
  // Once it has started, an uncaught error leaves a worker running.
  worker.addEventListener('error', () => life.hasStarted || life.end(explainLoss(false)));
  const lockName = `whenabouts-${name}-${crypto.getRandomValues(new Uint32Array(4)).join('')}`;
  void holdLock(lockName).then(() => {
    life.hasStarted = true;
    return navigator.locks.request(lockName, () => life.end(explainLoss(true)));
  });
  return life;
}
