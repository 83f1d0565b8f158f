// Imports a large Day One ZIP in Chromium, and prints the memory that all of the browser's processes took.
import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { CDPSession, Page } from '@playwright/test';
import { writeZip, type ZipMember } from '../../src/formats/archive/zip-writer.ts';
import { ensureBuild } from '../app/build.ts';
import { serveApp } from '../serve/server.ts';
import { launch } from '../stress/browser.ts';

const MB = 1_000_000;
const PHOTO_BYTES = 2.5 * MB;
const SAMPLE_EVERY_MS = 250;
const DAY_MS = 86_400_000;

/** An entry a day, each with a photo of random bytes, which pack no better than a real one's. */
async function* dayOneExport(photos: number): AsyncGenerator<ZipMember> {
  const entries = Array.from({ length: photos }, (_, index) => ({
    uuid: `entry-${index}`,
    creationDate: new Date(Date.UTC(2015, 0, 1) + index * DAY_MS).toISOString(),
    text: `Photo number ${index}`,
    photos: [{ identifier: `P${index}`, md5: `photo-${index}` }],
  }));
  yield { path: 'Journal.json', content: JSON.stringify({ entries }) };
  const photo = new Blob([randomBytes(PHOTO_BYTES)]);
  for (let index = 0; index < photos; index++) {
    yield { path: `photos/photo-${index}.jpeg`, content: photo.stream(), isStored: true };
  }
}

interface Megabytes {
  /** Proportional set size, which counts a page that processes share only once. */
  total: number;
  /** The same without mapped files, which are mostly the browser's own program. */
  allocated: number;
}

async function browserMemory(session: CDPSession): Promise<Megabytes> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const reports = processInfo.map(({ id }) => readFile(`/proc/${id}/smaps_rollup`, 'utf8').catch(() => ''));
  const report = (await Promise.all(reports)).join('');
  const sumOf = (lines: RegExp): number =>
    Math.round(
      [...report.matchAll(lines)].reduce((sum, [, kibibytes]) => sum + 1024 * Number(kibibytes), 0) / MB,
    );
  return { total: sumOf(/^Pss:\s+(\d+)/gm), allocated: sumOf(/^Pss_(?:Anon|Shmem):\s+(\d+)/gm) };
}

async function importZip(page: Page, zip: string, entries: number): Promise<void> {
  await page.locator('input[type=file]').setInputFiles(zip);
  await page.getByRole('button', { name: `Import ${entries} entries` }).click();
  await page.getByRole('heading', { name: /^Imported/ }).waitFor({ timeout: 0 });
}

async function measure(
  page: Page,
  work: () => Promise<void>,
): Promise<{ before: Megabytes; peak: Megabytes; seconds: number }> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  if (!session) throw new Error('The browser’s processes cannot be listed.');
  const before = await browserMemory(session);
  const startedAt = Date.now();
  const finished = work().then(() => true);
  let peak = before;
  while (!(await Promise.race([finished, setTimeout(SAMPLE_EVERY_MS, false)]))) {
    const { total, allocated } = await browserMemory(session);
    peak = { total: Math.max(peak.total, total), allocated: Math.max(peak.allocated, allocated) };
  }
  return { before, peak, seconds: Math.round((Date.now() - startedAt) / 1000) };
}

if (process.platform !== 'linux')
  throw new Error('This reads the browser’s memory from /proc, so it needs Linux.');
const { values } = parseArgs({ options: { megabytes: { type: 'string', default: '2000' } } });
const photos = Math.ceil((Number(values.megabytes) * MB) / PHOTO_BYTES);
if (!(photos >= 2)) throw new Error('--megabytes must be a number, at least 5.');

const server = await serveApp({ app: await ensureBuild() }, 0);
const folder = await mkdtemp(join(tmpdir(), 'whenabouts-import-'));
try {
  const zip = join(folder, 'Export.zip');
  await writeZip(dayOneExport(photos), Writable.toWeb(createWriteStream(zip)));
  const browser = await launch(join(folder, 'profile'), new URL('import', server.url).href);
  await browser.page.getByRole('button', { name: 'Choose files' }).waitFor();
  const figures = await measure(browser.page, () => importZip(browser.page, zip, photos)).finally(() =>
    browser.close(),
  );
  console.log(JSON.stringify({ zipMB: Math.round((await stat(zip)).size / MB), photos, ...figures }));
} finally {
  await server.close();
  await rm(folder, { recursive: true, force: true });
}
