import { readFile } from 'node:fs/promises';
import { beforeAll, expect, it } from 'vitest';
import { filesOf } from '../../../src/models/manifest.ts';
import { PACKS } from '../../../src/models/registry.ts';
import { openListener } from '../../../src/models/speech/listener.ts';
import { openSound } from '../../../src/models/speech/sound.ts';
import { fileOf, hiss, joined, tone } from '../../../src/models/speech/testing/sounds.ts';
import { transcribe } from '../../../src/models/speech/transcribe.ts';
import { nodeRuntime } from '../../node-encoder.ts';
import { MAX_FILE_BYTES } from '../weight-files.ts';

let runtime;
let listener;
beforeAll(async () => {
  runtime = await nodeRuntime('speech');
  listener = await openListener(runtime);
}, 600_000);

it('has small files, and about the size that it is offered with', () => {
  const sizes = filesOf(runtime.manifest).map(({ bytes }) => bytes);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(MAX_FILE_BYTES);
  expect(sizes.reduce((sum, bytes) => sum + bytes) / PACKS.speech.offer.bytes).toBeCloseTo(1, 1);
});

it('writes Spanish in Spanish, though English was spoken so far', async () => {
  const sound = await openSound(fileOf(await readFile('src/models/speech/fixtures/spanish.wav')));
  const steps = [];
  for await (const step of transcribe(
    sound.from(0, expect.unreachable),
    { seconds: 0, language: 'en' },
    listener.hear,
  ))
    steps.push(step);
  expect(steps).toMatchObject([
    { language: 'es', phrases: [{ text: expect.stringContaining('a la playa') }] },
  ]);
});

it('hears no words in a tune and bursts of noise', async () => {
  const tune = [262, 330, 392, 523, 392, 330].flatMap((hertz) => [
    tone(0.4, hertz),
    hiss(0.1, 0.3),
    hiss(0.2, 0),
  ]);
  expect(await listener.hear(joined(tune), 'en')).toMatchObject({ phrases: [], language: null });
});

it('is refused if it does not hear its own sentence', async () => {
  const { check } = runtime.manifest;
  const read = (file) => (file.path === check.sound.path ? new Uint8Array(file.bytes) : runtime.read(file));
  await expect(openListener({ ...runtime, read })).rejects.toThrow('wrong results');
});

it('hears that sentence with the graphs for WebGPU too, run on the processor', async () => {
  await expect(openListener({ ...runtime, backend: 'webgpu' })).resolves.toHaveProperty(
    'modelId',
    listener.modelId,
  );
});
