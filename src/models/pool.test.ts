import { delay, range } from 'es-toolkit';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { PACKS } from './registry.ts';
import { fakeDevice } from './testing/fake-device.ts';

const NO_GPU = { kind: 'none', reason: 'This browser has no WebGPU.' };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The fake device's budget holds five of the text pack's workers. */
async function open(poolSize, packs = {}) {
  const device = fakeDevice(NO_GPU, { poolSize });
  device.hooks.wasm.passages = () => delay(10);
  const models = device.supervise({ text: PACKS.text, ...packs });
  const encoder = await models.pack('text').load();
  async function index(count) {
    const waiting = range(count);
    const done: string[] = [];
    const lanes = range(encoder.lanes).map(async () => {
      while (waiting.length > 0) done.push(...(await encoder.encodePassages([`${waiting.shift()}`])));
    });
    await vi.advanceTimersByTimeAsync(10 * count + 1000);
    await Promise.all(lanes);
    expect(done.toSorted()).toEqual(
      range(count)
        .map((text) => `${text} on wasm`)
        .toSorted(),
    );
  }
  return { device, models, encoder, index };
}

it('starts no worker for an edited entry', async () => {
  const { device, index } = await open(3);
  await index(5);
  expect(device.workers).toHaveLength(1);
});

it('gives a backlog to single-threaded workers, keeps the first for queries, and ends the others when idle', async () => {
  const { device, encoder, index } = await open(3);
  await index(20);
  const [first, ...pool] = device.workers;
  const before = first.passages;
  await encoder.encodeQuery('rain');
  await index(90);
  expect(device.workers.map(({ threads }) => threads)).toEqual([1, 1, 1, 1]);
  expect([first.passages, first.queries]).toEqual([before, ['rain']]);
  for (const { passages } of pool) expect(passages).toBeGreaterThanOrEqual(30);

  await vi.runAllTimersAsync();
  expect(device.workers.map(({ isAlive }) => isAlive)).toEqual([true, false, false, false]);
  await index(20);
  expect(device.alive()).toHaveLength(4);
});

it('takes only the memory that the packs leave, and gives it back', async () => {
  const { device, models, index } = await open(8, { large: { ...PACKS.careful, offer: undefined } });
  await index(40);
  expect(device.alive()).toHaveLength(5);
  await models.pack('large').load();
  await index(40);
  expect(device.workers.filter(({ isAlive }) => isAlive).map(({ pack }) => pack)).toEqual([
    'text',
    'text',
    'large',
  ]);
});

it.each(['start', 'passages'])('loses no passage when its workers fail at %s', async (step) => {
  const { device, models, index } = await open(3);
  device.hooks.wasm[step] = (worker) =>
    worker === device.workers[0] ? delay(10) : Promise.reject(new Error('Broken.'));
  await index(60);
  expect([device.workers.length, device.alive().length]).toEqual([4, 1]);
  expect(models.pack('text').status().phase).toBe('ready');
});

it('ends its workers with the model', async () => {
  const { device, models, index } = await open(3);
  await index(20);
  await models.pack('text').retry();
  expect([device.workers.length, device.alive().length]).toEqual([5, 1]);
});
