// Imports a large Day One ZIP in Chromium, and prints the memory that all of the browser's processes took.
import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { parseArgs } from 'node:util';
import type { Page } from '@playwright/test';
import { writeZip, type ZipMember } from '../../src/formats/archive/zip-writer.ts';
import { ensureBuild } from '../app/build.ts';
import { measure } from '../browser-memory.ts';
import { serveApp } from '../serve/server.ts';
import { launch } from '../stress/browser.ts';

const MB = 1_000_000;
const PHOTO_BYTES = 2.5 * MB;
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

async function importZip(page: Page, zip: string, entries: number): Promise<void> {
  await page.locator('input[type=file]').setInputFiles(zip);
  await page.getByRole('button', { name: `Import ${entries} entries` }).click();
  await page.getByRole('heading', { name: /^Imported/ }).waitFor({ timeout: 0 });
}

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
