import { createHash } from 'node:crypto';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { KEEP_MS, sweepDownloads, withoutDownloads, writeDownload } from './downloads.ts';
import { IN_MEMORY_BYTES } from './spool.ts';

const CHUNK_BYTES = 3_000_000;
const LARGE = Math.ceil((1.6 * IN_MEMORY_BYTES) / CHUNK_BYTES);

let files;
let roomBytes;

function fileHandle(name) {
  const file = files.get(name) ?? files.set(name, { parts: [], lastModified: Date.now() }).get(name);
  function write(bytes) {
    const written = bytes.subarray(0, roomBytes);
    file.parts.push(written);
    roomBytes -= written.length;
    return written.length;
  }
  return {
    createSyncAccessHandle: async () => ({ write, close() {} }),
    getFile: async () => new File(file.parts, name, { lastModified: file.lastModified }),
  };
}

beforeEach(() => {
  files = new Map();
  roomBytes = Infinity;
  const folder = {
    getDirectoryHandle: async () => folder,
    getFileHandle: async (name) => fileHandle(name),
    removeEntry: async (name) => files.delete(name),
    keys: () => files.keys(),
  };
  vi.stubGlobal('navigator', { storage: { getDirectory: async () => folder } });
});

afterEach(() => void vi.unstubAllGlobals());

/** Writes a download, and checks that it has every byte in order. */
async function download(chunks, { mayUseDisk = true, atEnd = () => {} } = {}) {
  const options = { type: 'application/zip', mayUseDisk: async () => mayUseDisk };
  const { content, outcome } = await writeDownload(options, async (output) => {
    const [writer, hash] = [output.getWriter(), createHash('md5')];
    for (let at = 0; at < chunks; at++) {
      const chunk = new Uint8Array(CHUNK_BYTES).fill(at);
      hash.update(chunk);
      await writer.write(chunk);
    }
    atEnd();
    return hash.digest('hex');
  });
  const actual = createHash('md5').update(new Uint8Array(await content.arrayBuffer()));
  expect([content.type, actual.digest('hex')]).toEqual(['application/zip', outcome]);
}

it('puts a large file on disk, and keeps it only while it may still be downloading', async () => {
  await download(LARGE);
  await sweepDownloads();
  const [file] = files.values();
  expect(new Blob(file.parts).size).toBe(LARGE * CHUNK_BYTES);
  file.lastModified -= KEEP_MS + 1;
  await sweepDownloads();
  expect(files.size).toBe(0);
});

it.each([
  ['a small file', () => download(2)],
  ['a file that may not touch the disk', () => download(LARGE, { mayUseDisk: false })],
  ['a disk that fills midway', () => ((roomBytes = 1.3 * IN_MEMORY_BYTES), download(LARGE))],
  ['a private window', () => (vi.stubGlobal('navigator', {}), download(LARGE))],
])('gives the whole file and leaves nothing behind for %s', async (_case, run) => {
  await run();
  expect(files.size).toBe(0);
});

it('removes a file that fails halfway', async () => {
  const atEnd = () => {
    throw new Error(`Cancelled with ${files.size} file.`);
  };
  await expect(download(LARGE, { atEnd })).rejects.toThrow('Cancelled with 1 file.');
  expect(files.size).toBe(0);
});

it('removes even a new file before the diary is erased or locked', async () => {
  await download(LARGE);
  expect([files.size, await withoutDownloads(async () => files.size)]).toEqual([1, 0]);
});

it('has the index and imports stand aside until the file is made', async () => {
  let isBulkWorkHeld = false;
  const request = (name, _options, work) => {
    if (name !== 'whenabouts-urgent') return work();
    isBulkWorkHeld = true;
    return work().then(() => (isBulkWorkHeld = false));
  };
  vi.stubGlobal('navigator', { locks: { request } });
  await download(2, { atEnd: () => expect(isBulkWorkHeld).toBe(true) });
  expect(isBulkWorkHeld).toBe(false);
});
