import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { filesOf } from '../../src/models/manifest.ts';
import { ensureModel, ensurePack, readPack } from './build.ts';
import { checkoutModel } from './checkout.ts';
import { sha256 } from './files.ts';

const shipped = await checkoutModel();
let folder;
let adapterDir;
let outDir;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'whenabouts-model-'));
  adapterDir = join(folder, 'adapter');
  outDir = join(folder, 'models');
  await cp(new URL('../../model', import.meta.url), adapterDir, { recursive: true });
});

afterEach(() => rm(folder, { recursive: true }));

async function editAdapter(edit) {
  const path = join(adapterDir, 'adapter.safetensors');
  await writeFile(path, edit(await readFile(path)));
}

it('builds the same files anywhere, once, and again only for a new adapter', async () => {
  const lines = [];
  const build = () => ensurePack('text', outDir, { adapterDir, report: (line) => lines.push(line) });
  await build();
  const built = await readPack('text', outDir);
  // If this fails after a change to the builder, raise its version: the checkout's model was kept as it was.
  expect(built.manifest).toEqual(shipped.manifest);
  for (const file of filesOf(built.manifest)) expect(sha256(await built.read(file))).toBe(file.sha256);

  expect(JSON.parse(await readFile(join(outDir, 'manifest.json'), 'utf8'))).toEqual(built.manifest);

  lines.length = 0;
  await build();
  expect(lines).toEqual([]);

  await editAdapter((content) => content.fill(0, content.length - 4));
  await build();
  const { manifest } = await readPack('text', outDir);
  expect(manifest.id).not.toBe(built.manifest.id);
  expect(manifest.weights.slice(0, -1)).toEqual(built.manifest.weights.slice(0, -1));
  const expected = ['manifest.json', 'text', ...filesOf(manifest).map((file) => file.path)];
  expect((await readdir(outDir)).toSorted()).toEqual(expected.toSorted());
});

it('gives the text pack the id and the weights that diaries and browsers already hold', () => {
  expect(shipped.manifest.id).toBe('e5-small-v2-axis-0f1503487f11');
  const paths = filesOf(shipped.manifest).map((file) => file.path);
  expect(paths.filter((path) => !path.endsWith('.onnx'))).toEqual([
    'tokenizer-d241a60d5e8f04cc.json',
    'checks-26bfa90784cbfcdd.json',
    'weights-24a83bdeaf6a7c21.bin',
    'weights-b1fbe1d35739eda9.bin',
    'adapter-c6bbc23511ee6628.bin',
  ]);
});

it.each([
  [
    'is in another layout',
    (content) => Buffer.from(content.toString('latin1').replace('"11"', '"10"'), 'latin1'),
    'first_layer = 10',
  ],
  ['is cut short', (content) => content.subarray(0, 200_000), 'adapter.safetensors is cut short'],
  ['is some other file', () => 'version https://git-lfs', 'adapter.safetensors is not a safetensors file'],
])('refuses an adapter that %s, and writes nothing', async (_case, edit, message) => {
  await editAdapter(edit);
  await expect(ensureModel(outDir, { adapterDir })).rejects.toThrow(message);
  expect(await readdir(folder)).toEqual(['adapter']);
});
