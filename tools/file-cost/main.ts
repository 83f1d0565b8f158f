// Has Chromium read each PDF, picture, recording or folder of them, and prints the time and the memory that it took.
import { copyFile, mkdtemp, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium, type Page } from '@playwright/test';
import { mediaTypeOf } from '../../src/formats/media-types.ts';
import { ensureBuild } from '../app/build.ts';
import { measure } from '../browser-memory.ts';
import { findChromium } from '../chromium.ts';
import { OPTIONAL_PACKS_DIR } from '../model/checkout.ts';
import { OptionalPacks } from '../serve/optional-packs.ts';
import { serveApp } from '../serve/server.ts';
import { button, follow } from '../stress/steps.ts';

const { positionals: paths, values } = parseArgs({
  allowPositionals: true,
  options: { 'words-only': { type: 'boolean' } },
});
if (paths.length === 0) throw new Error('Name at least one file or folder.');

async function filesAt(path: string): Promise<string[]> {
  return (await stat(path)).isDirectory() ? (await readdir(path)).map((name) => join(path, name)) : [path];
}

const packs = new Set(
  (await Promise.all(paths.map(filesAt)))
    .flat()
    .map((path) => (/^(audio|video)/.test(mediaTypeOf(path)) ? 'Speech' : 'Words in pictures')),
);

const server = await serveApp({ app: await ensureBuild(), packs: new OptionalPacks(OPTIONAL_PACKS_DIR) }, 0);
const folder = await mkdtemp(join(tmpdir(), 'whenabouts-files-'));

/** A new browser each time, so that no file inherits memory from the last. */
async function inBrowser(work: (page: Page) => Promise<void>): Promise<void> {
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: findChromium(),
    serviceWorkers: 'block',
  });
  context.setDefaultTimeout(0);
  const page = context.pages()[0] ?? (await context.newPage());
  if (values['words-only']) await context.route('**/models/text/manifest.json', (route) => route.abort());
  await page.goto(new URL('settings', server.url).href);
  if (!values['words-only']) await page.getByText(/^Running on the/).waitFor();
  await work(page).finally(() => context.close());
}

/** The files in a folder are attached to one entry. */
async function read(page: Page, path: string, position: number): Promise<object> {
  const sources = await filesAt(path);
  const names = sources.map((source, at) => `file-${position}-${at}${extname(source)}`);
  const files = [...names, `entry-${position}.md`].map((name) => join(folder, name));
  for (const [at, source] of sources.entries()) await copyFile(source, files[at] as string);
  await writeFile(
    files.at(-1) as string,
    `Entry ${position}\n\n${names.map((name) => `![](${name})`).join('\n')}`,
  );
  await follow(page, 'Import');
  await page.locator('input[type=file]').first().setInputFiles(files);
  await button(page, /^Import 1 /).click();
  const reading = page.getByRole('progressbar', { name: 'Reading attachments' });
  await reading.waitFor();
  // Each stretch that is written down is indexed, which has a bar of its own.
  return measure(page, () => page.getByRole('progressbar').waitFor({ state: 'detached' }));
}

try {
  await inBrowser(async (page) => {
    for (const name of packs) await page.getByRole('switch', { name, exact: true }).check();
    await page
      .getByRole('region', { name: 'More models' })
      .getByText('It is kept on this device')
      .nth(packs.size - 1)
      .waitFor();
  });
  for (const [position, path] of paths.entries()) {
    await inBrowser(async (page) => {
      console.log(JSON.stringify({ file: basename(path), ...(await read(page, path, position)) }));
    });
  }
} finally {
  await server.close();
  await rm(folder, { recursive: true, force: true });
}
