import { expect, it } from 'vitest';
import { PACKS } from '../../../models/registry.ts';
import { fakeDevice, until } from '../../../models/testing/fake-device.ts';
import { readersOf } from './readers.ts';

function visit(device) {
  const listeners = new Set();
  const models = device.supervise(PACKS, () => listeners.forEach((listener) => void listener()));
  const listen = (listener) => listeners.add(listener) && (() => listeners.delete(listener));
  return { models, careful: models.pack('careful'), readers: readersOf(models, listen) };
}

const newDevice = () => fakeDevice({ kind: 'none' });
const fetched = (device) => device.workers.map(({ pack }) => pack);

it('loads the reader after the encoder, and nothing that is switched off', async () => {
  const device = newDevice();
  const { readers, careful } = visit(device);
  expect(readers.areExpected()).toBe(true);
  expect(await readers.gather()).toHaveLength(1);
  await expect(careful.load()).rejects.toThrow('switched off');
  expect(fetched(device)).toEqual(['text', 'reader']);
});

it('expects no reader where the models cannot be fetched', async () => {
  const device = newDevice();
  device.hooks.wasm.fetch = () => Promise.reject(new Error('Offline.'));
  const { readers } = visit(device);
  expect(await readers.gather()).toEqual([]);
  expect(readers.areExpected()).toBe(false);
});

it('does not wait for a download, which switching off ends', async () => {
  const device = newDevice();
  const { models, readers, careful } = visit(device);
  await readers.gather();
  device.hooks.wasm.fetch = () => until(() => !device.workers.at(-1).isAlive);
  await models.switches.set('careful', true);
  expect(await readers.gather()).toHaveLength(1);
  expect(careful.status().download).not.toBeNull();
  await models.switches.set('careful', false);
  expect(careful.status()).toMatchObject({ isOn: false, phase: 'idle', problem: null, download: null });
  expect(device.alive()).toHaveLength(2);
});

it('keeps the choice for the next visit, and frees the pack in every tab when it is switched off', async () => {
  const device = newDevice();
  const first = visit(device);
  await first.models.switches.set('careful', true);
  const reader = await first.careful.load();

  const second = visit(device);
  await second.models.start();
  expect(second.careful.status()).toMatchObject({ isOn: true, isStored: true, phase: 'idle' });
  await second.careful.load();
  expect(await second.readers.gather()).toHaveLength(2);

  await second.models.switches.set('careful', false);
  await first.models.switches.read();
  expect([...device.kept]).not.toContain('careful');
  await expect(reader.read({ text: 'rain' }, { text: 'Rain.' })).rejects.toThrow('switched off');
  expect(device.workers.filter(({ pack, isAlive }) => pack === 'careful' && isAlive)).toEqual([]);
});
