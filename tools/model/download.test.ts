import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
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
    retryDelaysMs: [0, 0],
    stallMs: 60_000,
  };
});

afterEach(async () => {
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
    expect(await obtain(FILE, { ...source, stallMs: 1500, retryDelaysMs: [0] })).toEqual(CONTENT);
  });

  it.each([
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
