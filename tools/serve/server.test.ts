import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { portFrom, type RunningServer, serveApp } from './server.ts';

let folder: string;
let server: RunningServer;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'whenabouts-serve-'));
  await mkdir(join(folder, 'app', 'assets'), { recursive: true });
  await mkdir(join(folder, 'models'));
  await writeFile(join(folder, 'app', 'index.html'), '<base href="./"><p>page</p>');
  await writeFile(join(folder, 'app', 'assets', 'worker.js'), 'export {};');
  await writeFile(join(folder, 'app', 'assets', 'worker.js.gz'), gzipSync('export {};'));
  await writeFile(join(folder, 'app', '.built-from'), 'private');
  await writeFile(join(folder, 'models', 'manifest.json'), '{}');
  await writeFile(join(folder, 'outside.txt'), 'private');
  // Windows lets anyone make a junction, and other systems ignore the type.
  await mkdir(join(folder, 'elsewhere'));
  await writeFile(join(folder, 'elsewhere', 'outside.txt'), 'private');
  await symlink(join(folder, 'elsewhere'), join(folder, 'app', 'link'), 'junction');
  server = await serveApp({ app: join(folder, 'app'), models: join(folder, 'models') }, 0);
});

afterAll(async () => {
  await server.close();
  await rm(folder, { recursive: true });
});

/** `fetch` would tidy the path before sending it. */
function statusOf(path: string) {
  return new Promise((resolve, reject) => {
    get({ host: '127.0.0.1', port: server.port, path }, (response) =>
      resolve(response.resume().statusCode),
    ).on('error', reject);
  });
}

it('sends the policy and the isolation headers with a worker’s script', async () => {
  const response = await fetch(`${server.url}/assets/worker.js`);
  expect(await response.text()).toBe('export {};');
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'text/javascript; charset=utf-8',
    'content-encoding': 'gzip',
    'cache-control': 'max-age=31536000, immutable',
    'content-security-policy': expect.stringContaining("connect-src 'self'"),
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
});

it('answers a route with the page, based at the root and never cached for good', async () => {
  const response = await fetch(`${server.url}/entry/0123abcd?from=4`);
  expect(await response.text()).toBe('<base href="/"><p>page</p>');
  expect(response.headers.get('cache-control')).toBe('no-cache');
});

it('serves the model from its own folder', async () => {
  expect(await (await fetch(`${server.url}/models/manifest.json`)).json()).toEqual({});
});

it.each([
  '/../outside.txt',
  '/%2e%2e/outside.txt',
  '/assets/..%2f..%2foutside.txt',
  '/models/../outside.txt',
  '/..%5coutside.txt',
  '/link/outside.txt',
  '/.built-from',
  '/assets/missing',
  '/missing.js',
  '/%E0%A4%A',
  '/a%00b',
])('has nothing at %s', async (path) => {
  expect(await statusOf(path)).toBe(404);
});

it('takes nothing in', async () => {
  expect((await fetch(`${server.url}/share`, { method: 'POST', body: 'text' })).status).toBe(405);
});

it('stops when its port is taken, and says why it will not pick another', async () => {
  await expect(serveApp({ app: folder }, server.port)).rejects.toThrow(
    /already in use[^]*belongs to its address/,
  );
});

it('reads PORT', () => {
  expect([portFrom(undefined), portFrom(''), portFrom('8080')]).toEqual([4747, 4747, 8080]);
  for (const text of ['http', '0', '70000', '80.5']) expect(() => portFrom(text)).toThrow(`not "${text}"`);
});
