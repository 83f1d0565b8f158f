import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { CAN_BUILD_HEADER } from '../../src/models/manifest.ts';
import { OptionalPacks } from './optional-packs.ts';
import { serveApp } from './server.ts';

const folder = await mkdtemp(join(tmpdir(), 'whenabouts-packs-'));
// With a folder of sources, even an empty one, nothing is downloaded.
const server = await serveApp({ app: folder, packs: new OptionalPacks(folder, { folder }) }, 0);
const { url, port } = server;

afterAll(async () => {
  await server.close();
  await rm(folder, { recursive: true });
});

function statusOfOrder(pack: string, headers: Record<string, string>) {
  return new Promise((resolve) => {
    request(`${url}/models/${pack}/build`, { method: 'POST', headers }, (response) =>
      resolve(response.resume().statusCode),
    ).end();
  });
}

it('says that it can build a listed pack, and builds nothing for a mere look', async () => {
  const offers = async (pack) =>
    (await fetch(`${url}/models/${pack}/manifest.json`)).headers.has(CAN_BUILD_HEADER);
  expect([await offers('careful'), await offers('other')]).toEqual([true, false]);
  expect(await readdir(folder)).toEqual([]);
});

it('builds only a listed pack, and only for its own page', async () => {
  expect(await statusOfOrder('other', { origin: url })).toBe(405);
  expect(await statusOfOrder('careful', {})).toBe(403);
  expect(await statusOfOrder('careful', { origin: 'https://other.example' })).toBe(403);
  const host = `other.example:${port}`;
  expect(await statusOfOrder('careful', { host, origin: `http://${host}` })).toBe(403);
});

it('tells the page why a build has failed, each time that it asks', async () => {
  for (let attempt = 0; attempt < 2; attempt++) {
    const response = await fetch(`${url}/models/careful/build`, { method: 'POST', headers: { origin: url } });
    const news = (await response.text())
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(news).toEqual([
      { progress: 'Starting…' },
      { problem: expect.stringContaining(join('flan-t5-base', 'tokenizer.json')) },
    ]);
  }
});
