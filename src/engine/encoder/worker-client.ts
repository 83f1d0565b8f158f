import { proxy, wrap } from 'comlink';
import type { EncoderEndpoint } from '../../encoder/protocol.ts';
import { randomId } from '../../memory/memory.ts';

/** A thread that dies inside the runtime leaves its caller waiting for ever, with no error. */
const PATIENCE_MS = 180_000;

export interface EncoderWorker extends Omit<EncoderEndpoint, 'holdLife'> {
  /** Resolves with the reason once the worker has died, hung or been stopped. Its calls then reject. */
  ended: Promise<Error>;
  /** Ending the worker is the only way to get the runtime's memory back. */
  stop(): void;
}

export function spawnEncoderWorker(): EncoderWorker {
  const worker = new Worker(new URL('../../encoder/encoder-worker.ts', import.meta.url), {
    type: 'module',
    name: 'encoder',
  });
  const endpoint = wrap<EncoderEndpoint>(worker);
  const life = new AbortController();
  const { signal } = life;

  function end(reason: string): void {
    worker.terminate();
    life.abort(new Error(reason));
  }

  function whileAlive<T>(call: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const fail = (): void => reject(signal.reason);
      signal.addEventListener('abort', fail);
      call.then(resolve, reject).finally(() => signal.removeEventListener('abort', fail));
    });
  }

  function watched<T>(call: Promise<T>): Promise<T> {
    const timer = setTimeout(() => end('It stopped answering.'), PATIENCE_MS);
    return whileAlive(call).finally(() => clearTimeout(timer));
  }

  worker.addEventListener('error', (event) => {
    // Unhandled, it would pass up to the page as an error of the engine.
    event.preventDefault();
    end(event.message ? `It stopped with an error: ${event.message}` : 'Its script could not be loaded.');
  });
  const lifeLock = `whenabouts-encoder-${randomId()}`;
  void endpoint
    .holdLife(lifeLock)
    .then(() => navigator.locks.request(lifeLock, () => end('It stopped unexpectedly.')));

  return {
    ended: new Promise((resolve) => signal.addEventListener('abort', () => resolve(signal.reason))),
    stop: () => end('It was stopped.'),
    fetch: (backend, onProgress) => whileAlive(endpoint.fetch(backend, proxy(onProgress))),
    start: (settings) => watched(endpoint.start(settings)),
    encodePassages: (texts) => watched(endpoint.encodePassages(texts)),
    encodeQuery: (text) => watched(endpoint.encodeQuery(text)),
  };
}
