import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { attachmentsOf, entriesOf, PHOTO, read, zipOf } from '../testing/files.ts';
import { rewindingSource } from './byte-source.ts';
import { bytesOf } from './source-file.ts';
import { readZip } from './zip-reader.ts';

const NOTE = { 'v/2021-03-03.md': 'Out ![](a.png)', 'v/a.png': PHOTO };

function tarOf(files: Record<string, string | Buffer>) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const bytes = Buffer.from(content);
    const header = Buffer.alloc(512);
    header.write(path);
    header.write(bytes.length.toString(8), 124);
    header.write('0', 156);
    header.write('ustar', 257);
    return [header, bytes, Buffer.alloc((512 - (bytes.length % 512)) % 512)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

async function patched(zip: Blob, change: (bytes: Buffer, directoryAt: number) => void) {
  const bytes = Buffer.from(await zip.arrayBuffer());
  change(bytes, bytes.lastIndexOf('PK\x01\x02'));
  return new Blob([bytes]);
}

describe('an archive', () => {
  it('is recognised by its content, as a ZIP, a ZIP in a ZIP or a gzipped tar', async () => {
    for (const content of [
      await zipOf(NOTE),
      await zipOf({ 'inner.zip': await zipOf(NOTE) }),
      gzipSync(tarOf(NOTE)),
    ]) {
      const [draft] = (await read({ download: content })).drafts;
      expect([draft?.when, await attachmentsOf(draft!)]).toEqual(['2021-03-03', { 'a.png': PHOTO }]);
    }
  });

  it('beside notes is an attachment, and stays packed', async () => {
    const zip = await zipOf({ '2021-03-03.md': '[scans](scans.zip)', 'scans.zip': await zipOf(NOTE) });
    expect((await read({ 'e.zip': zip })).drafts).toMatchObject([
      { text: 'scans', attachments: [{ name: 'scans.zip' }] },
    ]);
  });

  it('is refused when cut off or encrypted', async () => {
    const zip = await zipOf(NOTE);
    await expect(read({ 'e.zip': zip.slice(0, zip.size - 30) })).rejects.toThrow(/incomplete ZIP/);
    await expect(read({ 'e.tgz': gzipSync(tarOf(NOTE)).subarray(0, 150) })).rejects.toThrow(/cut off/);
    const encrypted = await patched(zip, (bytes, at) => bytes.writeUInt16LE(1, at + 8));
    await expect(read({ 'e.zip': encrypted })).rejects.toThrow(/encrypted/);
  });

  it('is refused past the limits on expansion and nesting', async () => {
    const bomb = await patched(await zipOf(NOTE), (bytes, at) => bytes.writeUInt32LE(2 ** 31, at + 24));
    await expect(read({ 'e.zip': bomb })).rejects.toThrow(/limit of 200 times its size/);
    let nested = await zipOf(NOTE);
    for (let depth = 1; depth < 4; depth++) nested = await zipOf({ 'inner.zip': nested });
    await expect(read({ 'e.zip': nested })).rejects.toThrow(/limit of 3 archives/);
    await expect(read({ 'p.html': '<div>'.repeat(100_000) })).rejects.toThrow(/limit of 512 levels/);
  });

  it('stops a member that is larger than it claims', async () => {
    const liar = await patched(await zipOf({ 'a.txt': 'a'.repeat(1_000_000) }), (bytes, at) =>
      bytes.writeUInt32LE(10, at + 24),
    );
    const [file] = await readZip(liar, 'e.zip');
    await expect(bytesOf(file!.stream())).rejects.toThrow(/damaged in the ZIP/);
  });

  it('gives up one damaged member and keeps the rest', async () => {
    const zip = await zipOf({ '2021-03-03.md': 'Rain', '2021-03-04.md': 'Sun' }, { isStored: true });
    const damaged = await patched(zip, (bytes) => bytes.write('Pain', bytes.indexOf('Rain')));
    expect(await entriesOf({ 'e.zip': damaged })).toEqual([['2021-03-04', 'Sun']]);
    expect((await read({ 'e.zip': damaged })).skipped).toMatchObject([
      { why: expect.stringContaining('damaged') },
    ]);
  });
});

it('reads a forward-only stream at any offset, and starts again only to go far back', async () => {
  const bytes = randomBytes(12_000_000);
  const pieces = Array.from({ length: 120 }, (_, index) =>
    bytes.subarray(index * 100_000, (index + 1) * 100_000),
  );
  let opened = 0;
  const source = rewindingSource(() => {
    opened += 1;
    return new Blob(pieces).stream();
  });
  const timesOpened = [];
  for (const offset of [5, 11_999_990, 11_000_000, 99_990]) {
    expect(Buffer.from(await source(offset, 20))).toEqual(bytes.subarray(offset, offset + 20));
    timesOpened.push(opened);
  }
  expect(timesOpened).toEqual([1, 1, 1, 2]);
});
