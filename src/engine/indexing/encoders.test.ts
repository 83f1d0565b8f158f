import { expect, it } from 'vitest';
import { PACKS } from '../../models/registry.ts';
import { fakeDevice, until } from '../../models/testing/fake-device.ts';
import { encodersOf } from './encoders.ts';

async function visit(device) {
  const models = device.supervise(PACKS);
  models.noteLastExit(0);
  await models.start();
  return { models, encoders: encodersOf(models) };
}

it('fetches nothing of Other languages until it is switched on, and then starts it at every visit', async () => {
  const device = fakeDevice();
  const first = await visit(device);
  expect(first.encoders.ready()).toHaveLength(1);
  expect(device.workers.map(({ pack }) => pack)).not.toContain('languages');
  await first.models.switches.set('languages', true);
  await first.models.pack('languages').load();

  const second = await visit(device);
  await until(() => second.encoders.ready().length === 2);
  expect(second.models.pack('languages').status().backends).toEqual({ indexing: 'wasm', queries: 'wasm' });
});

it('counts it as removed only once the user has switched it off', async () => {
  const { models, encoders } = await visit(fakeDevice());
  const removed = [await encoders.isRemoved('languages')];
  for (const isOn of [true, false]) {
    await models.switches.set('languages', isOn);
    removed.push(await encoders.isRemoved('languages'));
  }
  expect(removed).toEqual([false, false, true]);
});

it('keeps it loaded when Careful reading needs the room', async () => {
  const { models, encoders } = await visit(fakeDevice());
  for (const pack of ['languages', 'careful']) {
    await models.switches.set(pack, true);
    await models.pack(pack).load();
  }
  expect(encoders.ready()).toHaveLength(2);
});
