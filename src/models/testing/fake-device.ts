import { vi } from 'vitest';
import { oneAtATime } from '../../base/locks.ts';
import { PACKS } from '../registry.ts';
import { Supervisor } from '../supervisor.ts';

/** A device whose workers are fakes. Each `visit` is a new page over the same stored record. */
export function fakeDevice(gpu = { kind: 'hardware', features: [] }, { isTimed = true, poolSize = 1 } = {}) {
  const stored = new Map();
  const test = {
    wasm: { passagesPerSecond: 10, queryMs: 20 },
    webgpu: { passagesPerSecond: 100, queryMs: 10 },
  };
  if (isTimed)
    stored.set('encoder', {
      version: 1,
      choice: 'auto',
      test,
      starting: null,
      crashes: { wasm: 0, webgpu: 0 },
    });
  const device = {
    workers: [],
    stored,
    /** The packs whose files are in the cache. */
    kept: new Set(),
    store: { get: async (key) => stored.get(key), set: async (key, value) => void stored.set(key, value) },
    /** For each back end, steps that run inside the worker's calls, and may throw or hang. */
    hooks: { wasm: {}, webgpu: {} },
    alive: () => device.workers.filter((worker) => worker.isAlive).map((worker) => worker.backend),
    visit,
    supervise,
  };

  function spawn(_task, queue) {
    let die;
    const ended = new Promise((resolve) => {
      die = resolve;
    });
    const state = { backend: null, threads: null, isAlive: true, queries: [], passages: 0, kill: null };
    state.kill = () => {
      state.isAlive = false;
      die(new Error('It stopped unexpectedly.'));
    };
    device.workers.push(state);
    const step = async (name) => {
      await device.hooks[state.backend][name]?.(state);
      if (!state.isAlive) throw await ended;
    };
    const worker = {
      ended,
      call: (priority, work) => queue.run(priority, () => work(worker)),
      stop: state.kill,
      async fetch(pack, backend, onProgress) {
        Object.assign(state, { pack, backend });
        onProgress({ doneBytes: 1, totalBytes: 2 });
        await step('fetch');
        device.kept.add(pack);
        return true;
      },
      async start({ threads, gpuFeatures }) {
        Object.assign(state, { threads, gpuFeatures });
        await step('start');
        return { modelId: 'model', batchSize: 4 };
      },
      async encodePassages(texts) {
        state.passages += texts.length;
        await step('passages');
        return texts.map((text) => `${text} on ${state.backend}`);
      },
      async encodeQuery(text) {
        state.queries.push(text);
        await step('query');
        return `${text} on ${state.backend}`;
      },
    };
    return worker;
  }

  function supervise(packs = { text: PACKS.text }, onChange = () => {}) {
    const machine = {
      packs,
      threads: 4,
      poolSize,
      budgetMb: 1000,
      inTurn: oneAtATime(),
      probeGpu: async () => gpu,
      spawn,
      kept: {
        has: async (pack) => device.kept.has(pack),
        forget: async (pack) => void device.kept.delete(pack),
      },
    };
    const supervisor = new Supervisor(device.store, onChange, machine);
    void supervisor.start();
    return supervisor;
  }

  function visit(lastExit = 0) {
    const supervisor = supervise();
    supervisor.noteLastExit(lastExit);
    return supervisor.pack('text');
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
