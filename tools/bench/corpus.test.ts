import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { growDiary, inputsOf, queriesFor, readRows } from './corpus.ts';
import { parseOptions } from './options.ts';
import { fromWire, toWire } from './wire.ts';

const sample = await readRows(parseOptions([], '/').textsFile);

it('grows the same diary every time, from the source itself to distinct variations', () => {
  const rows = growDiary(sample, 3000);
  const inputs = inputsOf(rows);
  expect(rows).toEqual(growDiary(sample, 3000));
  expect(rows.slice(0, sample.length).map((row) => row.text)).toEqual(sample.map((row) => row.text));
  expect(inputs.length).toBeGreaterThanOrEqual(3000);
  expect(inputsOf(rows.slice(0, -1)).length).toBeLessThan(3000);
  expect(new Set(inputs).size).toBe(inputs.length);
});

it('asks no query twice', () => {
  const queries = queriesFor(sample.slice(0, 1));
  expect(queries.length).toBeGreaterThan(10);
  expect(new Set(queries).size).toBe(queries.length);
});

it('names the file and line of texts that it cannot use', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'whenabouts-texts-'));
  const path = join(folder, 'memories.jsonl');
  await expect(readRows(path)).rejects.toThrow(`${path} cannot be read`);
  await writeFile(path, '{"id": "a", "scope": "s", "text": "Rain."}\n{"id":');
  await expect(readRows(path)).rejects.toThrow(`${path}, line 2`);
  await writeFile(path, '\n');
  await expect(readRows(path)).rejects.toThrow('holds no text');
  await rm(folder, { recursive: true });
});

it('reads its options, and refuses bad ones with the usage', () => {
  const options = parseOptions(['--sizes', '5000,200', '--json', 'out.json'], tmpdir());
  expect(options).toMatchObject({ sizes: [200, 5000], jsonFile: join(tmpdir(), 'out.json'), plotFile: null });
  expect(() => parseOptions(['--sizes', 'many'], '/')).toThrow(/not "many"[^]*Usage:/);
  expect(() => parseOptions(['--fast'], '/')).toThrow(/--fast[^]*Usage:/);
});

it('carries typed arrays through JSON unchanged', () => {
  const value = {
    vectors: Float32Array.of(0, -1.5, 3e-9).subarray(1),
    bits: Uint8Array.of(0, 255),
    rest: [null, 'é'],
  };
  expect(fromWire(toWire(value))).toEqual(value);
});
