import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { obtain } from './download.ts';
import { sha256 } from './files.ts';

const CONTENT = Buffer.from('0123456789'.repeat(100));
const FILE = { name: 'model.safetensors', bytes: CONTENT.length, sha256: sha256(CONTENT) };

const whole = (_request, response) => response.end(CONTENT);
const status = (code) => (_request, response) => response.writeHead(code).end();
const damaged = (_request, response) => response.end(Buffer.alloc(CONTENT.length));
/** Sends the first 400 bytes and then nothing. */
const stalled = (_request, response) =>
  response.writeHead(200, { 'content-length': CONTENT.length }).write(CONTENT.subarray(0, 400));

let folder;
let server;
let source;
let answers;
let requests;
let lines;

beforeEach(async () => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy'])
    for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, undefined);
  folder = await mkdtemp(join(tmpdir(), 'whenabouts-download-'));
  [requests, lines] = [[], []];
  server = createServer((request, response) => {
    requests.push(request);
    (answers[requests.length - 1] ?? answers.at(-1))(request, response);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  source = {
    url: `http://127.0.0.1:${server.address().port}/hub`,
    cacheDir: join(folder, 'cache'),
    report: (line) => lines.push(line),
    retry: { retries: 2, minTimeout: 0 },
    stallMs: 60_000,
  };
});

afterEach(async () => {
  vi.unstubAllEnvs();
  server.closeAllConnections();
  server.close();
  await rm(folder, { recursive: true });
});

describe('downloading', () => {
  it('shows progress, and does not download twice', async () => {
    answers = [whole];
    expect(await obtain(FILE, source)).toEqual(CONTENT);
    expect(await obtain(FILE, source)).toEqual(CONTENT);
    expect(requests.map((request) => request.url)).toEqual(['/hub/model.safetensors']);
    expect(lines.at(-1)).toMatch(/model\.safetensors: 100%/);
  });

  it('replaces a cached copy that has been damaged', async () => {
    answers = [whole];
    await obtain(FILE, source);
    const [cached] = await readdir(source.cacheDir);
    await writeFile(join(source.cacheDir, cached), 'rot');
    expect(await obtain(FILE, source)).toEqual(CONTENT);
  });

  it('tries again after a server error and after a wrong checksum', async () => {
    answers = [status(503), damaged, whole];
    expect(await obtain(FILE, source)).toEqual(CONTENT);
    expect(lines).toContain('model.safetensors: the server answered 503. Trying again.');
  });

  it('carries on from where a stalled download stopped', async () => {
    const rest = (request, response) => {
      const from = Number(/\d+/.exec(request.headers.range)[0]);
      response.writeHead(206).end(CONTENT.subarray(from));
    };
    answers = [stalled, rest];
    expect(await obtain(FILE, { ...source, stallMs: 1500 })).toEqual(CONTENT);
    expect(requests[1].headers.range).toBe('bytes=400-');
  });

  it('starts over when the server ignores the range', async () => {
    answers = [stalled, whole];
    expect(await obtain(FILE, { ...source, stallMs: 1500, retry: { retries: 1, minTimeout: 0 } })).toEqual(
      CONTENT,
    );
  });

  it('outlasts any number of drops, as long as each gets further', async () => {
    answers = [
      (request, response) => {
        const from = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
        response.writeHead(from > 0 ? 206 : 200, { 'content-length': CONTENT.length - from });
        response.write(CONTENT.subarray(from, from + 100));
        // Dropped only once the bytes have been taken, since a drop discards what is still unread.
        source.report = () => response.socket?.end();
      },
    ];
    const report = () => source.report();
    expect(await obtain(FILE, { ...source, report })).toEqual(CONTENT);
    expect(requests).toHaveLength(10);
  });

  it.each([{ ratelimit: '"resolvers";r=0;t=1' }, { 'retry-after': '1' }])(
    'waits as %o asks',
    async (headers) => {
      let askedAt;
      answers = [
        (_request, response) => {
          askedAt = performance.now();
          response.writeHead(429, headers).end();
        },
        (request, response) => (performance.now() - askedAt > 900 ? whole : status(403))(request, response),
      ];
      expect(await obtain(FILE, source)).toEqual(CONTENT);
      expect(lines).toContain('model.safetensors: the server answered 429. Trying again in 1 s.');
    },
  );

  it.each([
    ['HTTP_PROXY', 'http'],
    ['HTTPS_PROXY', 'https'],
  ])('goes through %s, unless NO_PROXY says not to', async (variable, scheme) => {
    answers = [whole];
    const { port } = server.address();
    const tunnels = [];
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.push(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});
    });
    await new Promise((listening) => proxy.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void proxy.close());
    vi.stubEnv(variable, `http://127.0.0.1:${proxy.address().port}`);
    // The mock server has no certificate, so over HTTPS only the request for a tunnel is seen.
    const fetchOnce = (cacheDir) =>
      obtain(FILE, {
        ...source,
        url: `${scheme}://127.0.0.1:${port}`,
        cacheDir,
        retry: { retries: 0 },
      }).catch(() => null);
    expect(await fetchOnce(join(folder, 'a'))).toEqual(scheme === 'http' ? CONTENT : null);
    vi.stubEnv('NO_PROXY', '127.0.0.1');
    await fetchOnce(join(folder, 'b'));
    expect(tunnels).toEqual([`127.0.0.1:${port}`]);
  });

  it.each([
    [
      'a wait of an hour',
      (_request, response) => response.writeHead(429, { ratelimit: 't=3600' }).end(),
      1,
      'a wait of 3600 s',
    ],
    ['a missing file', status(404), 1, 'the server answered 404'],
    ['a failing server', status(500), 3, 'the server answered 500'],
    ['a wrong checksum', damaged, 3, `should be ${FILE.sha256}`],
    ['a dropped connection', (request) => request.destroy(), 3, 'closed'],
    ['a file that is too long', (_request, response) => response.end(Buffer.alloc(5000)), 1, 'longer than'],
  ])('names the file, the cause and the remedy for %s', async (_case, answer, tries, cause) => {
    answers = [answer];
    const { message } = await obtain(FILE, source).catch((error) => error);
    expect(message).toContain('Could not download model.safetensors');
    expect(message).toContain(cause);
    expect(message).toContain('set WHENABOUTS_MODEL_DIR');
    expect(requests).toHaveLength(tries);
    expect(await readdir(folder)).toEqual([]);
  });

  it('still gives the file when it cannot be cached', async () => {
    answers = [whole];
    await writeFile(source.cacheDir, 'not a folder');
    expect(await obtain(FILE, source)).toEqual(CONTENT);
    expect(lines.at(-1)).toContain('could not be kept');
  });
});

describe('a folder that the user names', () => {
  it('is read without any request', async () => {
    await writeFile(join(folder, FILE.name), CONTENT);
    expect(await obtain(FILE, { ...source, folder })).toEqual(CONTENT);
    expect(requests).toEqual([]);
  });

  it('is refused when the file is missing or is another file', async () => {
    const path = join(folder, FILE.name);
    await expect(obtain(FILE, { ...source, folder })).rejects.toThrow(`${path}: there is no such file`);
    await writeFile(path, 'another model');
    await expect(obtain(FILE, { ...source, folder })).rejects.toThrow(`${path}: its SHA-256 checksum is`);
    expect(requests).toEqual([]);
  });
});
