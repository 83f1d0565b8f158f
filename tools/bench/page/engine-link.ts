import { proxy, wrap } from 'comlink';
import type { EngineEvent } from '../../../src/engine/host/events.ts';
import type { EngineApi } from '../../../src/engine/host/parts.ts';
import type { EngineEndpoint } from '../../../src/engine/host/protocol.ts';
import { ask } from './fetching.ts';

const POLL_MS = 10;

/** Where the production build keeps its workers. */
export interface WorkerScripts {
  engine: string;
  encoder: string;
  reader: string;
}

/** The production build's own engine worker, with no interface in front of it. */
export async function linkEngine(onEvent: (event: EngineEvent) => void = () => {}): Promise<EngineApi> {
  const scripts = await ask<WorkerScripts>('workers');
  const endpoint = wrap<EngineEndpoint>(new Worker(scripts.engine, { type: 'module' }));
  await endpoint.connect(`bench-${crypto.randomUUID()}`, proxy(onEvent));

  async function call(part: string, method: string, args: unknown[]): Promise<unknown> {
    const reply = await endpoint.call(part, method, args);
    if ('error' in reply) throw new Error(`${part}.${method}: ${reply.error.message}`);
    return reply.value;
  }
  const partNamed = (part: string): object =>
    new Proxy(
      {},
      {
        get:
          (_, method: string) =>
          (...args: unknown[]) =>
            call(part, method, args),
      },
    );
  // Without a `then`, it can be returned from an async function.
  return new Proxy({} as EngineApi, {
    get: (_, part: string) => (part === 'then' ? undefined : partNamed(part)),
  });
}

export async function until(condition: () => Promise<boolean>): Promise<void> {
  while (!(await condition())) await new Promise((resume) => setTimeout(resume, POLL_MS));
}
