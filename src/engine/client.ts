import { proxy, wrap } from 'comlink';
import { DiaryError } from '../base/errors.ts';
import { createListeners, type Listeners } from '../base/listeners.ts';
import { watchWorker } from '../base/worker-life.ts';
import type { EngineEvent } from './host/events.ts';
import type { EngineApi } from './host/parts.ts';
import type { EngineEndpoint, Reply } from './host/protocol.ts';

/** Keeps a worker that dies as it starts from being restarted in a tight loop. */
const RESTART_DELAY_MS = 1000;

type Connection = EngineEndpoint['call'];

export interface EngineClient {
  api: EngineApi;
  subscribe: Listeners<EngineEvent>['listen'];
}

function explainLoss(hadStarted: boolean): DiaryError {
  const message = hadStarted
    ? 'The diary stopped unexpectedly and is starting again. Please try once more.'
    : 'The diary could not start. Reload the page; if that fails, check that the app is being served.';
  return new DiaryError('worker-lost', message);
}

function connect(onEvent: (event: EngineEvent) => void, onLost: (hadStarted: boolean) => void): Connection {
  const worker = new Worker(new URL('./host/worker.ts', import.meta.url), { type: 'module', name: 'engine' });
  const endpoint = wrap<EngineEndpoint>(worker);
  const life = watchWorker(worker, 'engine', (lock) => endpoint.connect(lock, proxy(onEvent)), explainLoss);
  // WebKit freezes a page for Back with its worker's locks held, which would hold up every other tab.
  // The page's timers freeze too, so the next worker starts when the page is shown again.
  function endIfFrozen(event: Event): void {
    if (!('persisted' in event && event.persisted)) return;
    life.hasStarted = true;
    life.end(explainLoss(true));
  }
  addEventListener('pagehide', endIfFrozen, { signal: life.signal });
  void life.ended.then(() => onLost(life.hasStarted));
  return (part, method, args) => life.whileAlive<Reply>(endpoint.call(part, method, args));
}

/** The page's end of the bridge. It starts the engine's worker at the first call, and again if it dies. */
export function createEngineClient(): EngineClient {
  const { listen: subscribe, tell: emit } = createListeners<EngineEvent>();
  let connection: Connection | null = null;

  function connected(): Connection {
    connection ??= connect(emit, (hadStarted) => {
      connection = null;
      if (!hadStarted) return;
      setTimeout(() => {
        connected();
        emit({ type: 'restarted' });
      }, RESTART_DELAY_MS);
    });
    return connection;
  }

  async function call(part: string, method: string, args: unknown[]): Promise<unknown> {
    const reply = await connected()(part, method, args);
    if ('value' in reply) return reply.value;
    const { code, message } = reply.error;
    throw code ? new DiaryError(code, message) : new Error(message);
  }

  function partNamed(part: string): object {
    const methodNamed =
      (method: string) =>
      (...args: unknown[]) =>
        call(part, method, args);
    return new Proxy({}, { get: (_, method: string) => methodNamed(method) });
  }

  return { api: new Proxy({} as EngineApi, { get: (_, part: string) => partNamed(part) }), subscribe };
}
