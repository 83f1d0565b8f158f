import { afterEach, describe, expect, it, vi } from 'vitest';
import { PACKS } from './registry.ts';
import { fakeDevice, settled, until } from './testing/fake-device.ts';

const NO_GPU = { kind: 'none', reason: 'This browser has no WebGPU.' };
const both = (backend) => ({ indexing: backend, queries: backend });
const failWith = (message) => () => Promise.reject(new Error(message));
const never = () => new Promise(() => {});

afterEach(() => vi.restoreAllMocks());

describe('choosing a back end', () => {
  it.each([
    [{ kind: 'hardware', features: [] }, 'webgpu'],
    [{ kind: 'software' }, 'wasm'],
    [NO_GPU, 'wasm'],
  ])('with %j fetches and runs only %s', async (gpu, backend) => {
    const device = fakeDevice(gpu);
    const host = await settled(device.visit());
    expect(host.status()).toMatchObject({
      phase: 'ready',
      backends: both(backend),
      isStored: true,
      download: null,
    });
    expect(device.workers.map((worker) => worker.backend)).toEqual([backend]);
  });

  it('keeps a forced choice for the next visit, and ends the other worker', async () => {
    const device = fakeDevice();
    await device.visit().choose('wasm');
    expect(device.alive()).toEqual(['wasm']);
    expect((await settled(device.visit())).status().backends).toEqual(both('wasm'));
  });

  it.each(['at first use', 'when asked'])(
    'times both %s, and keeps the faster for each job',
    async (when) => {
      let clockMs = 0;
      vi.spyOn(performance, 'now').mockImplementation(() => clockMs);
      const takes = (ms) => () => void (clockMs += ms);
      const device = fakeDevice(undefined, { isTimed: when === 'when asked', poolSize: 3 });
      device.hooks.wasm = { passages: takes(400), query: takes(10) };
      device.hooks.webgpu = { passages: takes(40), query: takes(25) };
      const host = device.visit();
      await (when === 'when asked' ? host.testDevice() : host.load());
      expect(host.status().test).toEqual({
        wasm: { passagesPerSecond: 30, queryMs: 10 },
        webgpu: { passagesPerSecond: 100, queryMs: 25 },
      });
      expect(device.alive()).toEqual(['webgpu', 'wasm']);

      const started = device.workers.length;
      const encoder = (await settled(device.visit())).current();
      expect(device.workers).toHaveLength(started + 2);
      expect(await encoder.encodePassages(['rain'])).toEqual(['rain on webgpu']);
      expect(await encoder.encodeQuery('rain')).toBe('rain on wasm');
    },
  );
});

describe('failures', () => {
  it('tries WebGPU again without float16, and then without subgroups', async () => {
    const device = fakeDevice({ kind: 'hardware', features: ['shader-f16', 'subgroups'] });
    device.hooks.webgpu.start = ({ gpuFeatures }) => gpuFeatures.length > 0 && failWith('Wrong results.')();
    expect((await settled(device.visit())).status().backends).toEqual(both('webgpu'));
    expect(device.workers.map((worker) => worker.gpuFeatures)).toEqual([
      ['shader-f16', 'subgroups'],
      ['subgroups'],
      [],
    ]);
  });

  it('does not keep a first timing that failed', async () => {
    const device = fakeDevice(undefined, { isTimed: false });
    device.hooks.webgpu.fetch = failWith('Offline.');
    expect((await settled(device.visit())).status()).toMatchObject({
      backends: both('wasm'),
      gpuProblem: 'Offline.',
    });
    expect(device.stored.get('encoder').test).toBeNull();
  });

  it('falls back when WebGPU gives wrong results, and says why', async () => {
    const device = fakeDevice();
    device.hooks.webgpu.start = failWith('Wrong results.');
    const host = await settled(device.visit());
    expect(host.status()).toMatchObject({ backends: both('wasm'), gpuProblem: 'Wrong results.' });
    expect(device.alive()).toEqual(['wasm']);
  });

  it('retries a batch once on a new device, then finishes it on WASM', async () => {
    const device = fakeDevice();
    device.hooks.webgpu.passages = failWith('Device lost.');
    const host = await settled(device.visit());
    expect(await host.current().encodePassages(['rain'])).toEqual(['rain on wasm']);
    expect(device.workers.map((worker) => worker.backend)).toEqual(['webgpu', 'webgpu', 'wasm']);
  });

  it('restarts a worker that dies while idle', async () => {
    const device = fakeDevice(NO_GPU);
    const host = await settled(device.visit());
    device.workers[0].kill();
    await until(() => device.workers.length === 2);
    expect(await (await settled(host)).current().encodeQuery('rain')).toBe('rain on wasm');
  });

  it('gives up on a worker that keeps failing, until asked to try again', async () => {
    const device = fakeDevice(NO_GPU);
    device.hooks.wasm.passages = failWith('Out of memory.');
    const host = await settled(device.visit());
    await expect(host.current().encodePassages(['rain'])).rejects.toMatchObject({
      code: 'model-unavailable',
    });
    expect(host.status()).toMatchObject({ phase: 'failed', problem: 'It keeps failing. Out of memory.' });
    expect([device.workers.length, device.alive(), host.current()]).toEqual([3, [], null]);

    device.hooks.wasm = {};
    await host.retry();
    expect(await host.current().encodePassages(['rain'])).toEqual(['rain on wasm']);
  });

  it('says why the model could not be fetched', async () => {
    const device = fakeDevice(NO_GPU);
    device.hooks.wasm.fetch = failWith('weights.bin arrived damaged.');
    const host = await settled(device.visit());
    expect(host.status()).toMatchObject({
      phase: 'failed',
      problem: 'weights.bin arrived damaged.',
      download: null,
    });
  });

  it('runs, and honours a choice, when nothing can be stored', async () => {
    const device = fakeDevice();
    device.store.set = failWith('The disk is full.');
    const host = device.visit();
    await host.choose('wasm');
    expect(host.status().backends).toEqual(both('wasm'));
  });

  it('leaves a later release’s record as it is', async () => {
    const device = fakeDevice(NO_GPU);
    device.stored.set('encoder', { version: 2 });
    expect((await settled(device.visit())).status().phase).toBe('ready');
    expect(device.stored.get('encoder')).toEqual({ version: 2 });
  });
});

describe('a page that dies while the model starts', () => {
  async function dieWhileStarting(device, lastExit?) {
    const before = device.workers.length;
    device.hooks = { wasm: { start: never }, webgpu: { start: never } };
    device.visit(lastExit);
    await until(() => device.workers[before]?.threads);
    device.hooks = { wasm: {}, webgpu: {} };
    return `${device.workers[before].backend} × ${device.workers[before].threads}`;
  }

  it('steps down to WASM, then stops trying', async () => {
    const device = fakeDevice();
    const tries = [];
    for (let visit = 0; visit < 4; visit++) tries.push(await dieWhileStarting(device));
    expect(tries).toEqual(['webgpu × 1', 'wasm × 1', 'wasm × 1', 'wasm × 1']);

    const host = await settled(device.visit());
    expect(host.status()).toMatchObject({ phase: 'failed', problem: expect.stringContaining('crashed') });
    expect(device.workers).toHaveLength(4);
    await host.retry();
    expect(host.status().backends).toEqual(both('webgpu'));
  });

  it('steps a model with threads down to one', async () => {
    const device = fakeDevice();
    device.visit = () =>
      device.supervise({ reader: { ...PACKS.reader, recordKey: 'encoder' } }).noteLastExit(0);
    const tries = [];
    for (let visit = 0; visit < 4; visit++) tries.push(await dieWhileStarting(device));
    expect(tries).toEqual(['webgpu × 1', 'wasm × 4', 'wasm × 4', 'wasm × 1']);
  });

  it('does not go back to the WebGPU that crashed after WASM has worked', async () => {
    const device = fakeDevice();
    await dieWhileStarting(device);
    await settled(device.visit());
    expect((await settled(device.visit())).status().backends).toEqual(both('wasm'));
  });

  it('goes down to one thread at once, and stays there, when iOS says that it is out of memory', async () => {
    const device = fakeDevice(NO_GPU);
    device.hooks.wasm.start = () => {
      if (device.workers.at(-1).threads > 1) throw new RangeError('Out of memory');
    };
    for (let visit = 0; visit < 2; visit++)
      await device.supervise({ reader: PACKS.reader }).pack('reader').load();
    expect(device.workers.map((worker) => worker.threads)).toEqual([4, 1, 1]);
  });

  it('does not count reloads', async () => {
    const device = fakeDevice();
    for (let visit = 0; visit < 5; visit++)
      expect(await dieWhileStarting(device, Date.now())).toBe('webgpu × 1');
  });
});

it('encodes a repeated query once, but does not keep a failure', async () => {
  const device = fakeDevice(NO_GPU);
  const host = await settled(device.visit());
  for (const text of ['rain', 'snow', 'rain']) await host.current().encodeQuery(text);
  expect(device.workers[0].queries).toEqual(['rain', 'snow']);

  device.hooks.wasm.query = failWith('Broken.');
  await expect(host.current().encodeQuery('hail')).rejects.toMatchObject({ code: 'model-unavailable' });
  device.hooks.wasm = {};
  expect(await (await settled(host)).current().encodeQuery('hail')).toBe('hail on wasm');
});

it('unloads the optional pack used longest ago once its work is done, and loads it again when called', async () => {
  const device = fakeDevice(NO_GPU);
  const entry = (recordKey) => ({
    task: 'text-encoder',
    memoryMb: 300,
    recordKey,
    isAlwaysLoaded: recordKey === 'text',
  });
  const models = device.supervise(
    Object.fromEntries(['text', 'a', 'b', 'c'].map((name) => [name, entry(name)])),
  );
  const loaded = () => device.workers.filter((worker) => worker.isAlive).map((worker) => worker.pack);
  const [a, b] = [await models.pack('a').load(), await models.pack('b').load()];
  await a.encodePassages(['rain']);
  await models.pack('c').load();
  expect(loaded()).toEqual(['text', 'a', 'c']);

  device.hooks.wasm.passages = () => until(() => models.pack('a').status().phase === 'idle');
  const busy = a.encodePassages(['snow']);
  const calls = [busy, (await models.pack('c').load()).encodePassages(['hail']), b.encodePassages(['fog'])];
  expect((await Promise.all(calls)).flat()).toEqual(['snow on wasm', 'hail on wasm', 'fog on wasm']);
  expect([loaded(), device.workers.length]).toEqual([['text', 'c', 'b'], 5]);
});
