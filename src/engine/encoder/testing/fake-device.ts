import { vi } from 'vitest';
import { Mutex } from '../../../memory/mutex.ts';
import { Supervisor } from '../supervisor.ts';

/** A device whose workers are fakes. Each `visit` is a new page over the same stored record. */
export function fakeDevice(gpu = { kind: 'hardware' }) {
  const stored = new Map();
  const device = {
    workers: [],
    stored,
    store: { get: async (key) => stored.get(key), set: async (key, value) => void stored.set(key, value) },
    /** For each back end, steps that run inside the worker's calls, and may throw or hang. */
    hooks: { wasm: {}, webgpu: {} },
    alive: () => device.workers.filter((worker) => worker.isAlive).map((worker) => worker.backend),
    visit,
  };

  function spawn() {
    let die;
    const ended = new Promise((resolve) => {
      die = resolve;
    });
    const state = { backend: null, threads: null, isAlive: true, queries: [], kill: null };
    state.kill = () => {
      state.isAlive = false;
      die(new Error('It stopped unexpectedly.'));
    };
    device.workers.push(state);
    const step = async (name) => {
      await device.hooks[state.backend][name]?.();
      if (!state.isAlive) throw await ended;
    };
    return {
      ended,
      stop: state.kill,
      async fetch(backend, onProgress) {
        state.backend = backend;
        onProgress({ doneBytes: 1, totalBytes: 2 });
        await step('fetch');
        return true;
      },
      async start({ threads }) {
        state.threads = threads;
        await step('start');
        return { modelId: 'model', batchSize: 4 };
      },
      async encodePassages(texts) {
        await step('passages');
        return texts.map((text) => `${text} on ${state.backend}`);
      },
      async encodeQuery(text) {
        state.queries.push(text);
        await step('query');
        return `${text} on ${state.backend}`;
      },
    };
  }

  function visit(lastExit = 0) {
    const turns = new Mutex();
    const ports = { probeGpu: async () => gpu, takeTurn: () => turns.acquire(), onChange: () => {} };
    const host = new Supervisor({ ...ports, device: device.store, spawn, threads: 4 });
    host.noteLastExit(lastExit);
    host.start();
    return host;
  }

  return device;
}

export function until(condition) {
  return vi.waitUntil(condition, { interval: 1, timeout: 60_000 });
}

export async function settled(host) {
  await until(() => host.status().phase !== 'loading');
  return host;
}
