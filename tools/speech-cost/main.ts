// Has Chromium transcribe each file given, and prints the time and the memory that it took.
import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium, type Page } from '@playwright/test';
import { ensureBuild } from '../app/build.ts';
import { measure } from '../browser-memory.ts';
import { findChromium } from '../chromium.ts';
import { OPTIONAL_PACKS_DIR } from '../model/checkout.ts';
import { OptionalPacks } from '../serve/optional-packs.ts';
import { serveApp } from '../serve/server.ts';
import { button, follow } from '../stress/steps.ts';

const { positionals: paths } = parseArgs({ allowPositionals: true });
if (paths.length === 0) throw new Error('Name at least one sound or video file.');

const server = await serveApp({ app: await ensureBuild(), packs: new OptionalPacks(OPTIONAL_PACKS_DIR) }, 0);
const folder = await mkdtemp(join(tmpdir(), 'whenabouts-speech-'));

/** A new browser each time, so that no file inherits memory from the last. */
async function inBrowser(work: (page: Page) => Promise<void>): Promise<void> {
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: findChromium(),
    serviceWorkers: 'block',
  });
  context.setDefaultTimeout(0);
  const page = context.pages()[0] ?? (await context.newPage());
  await page.goto(new URL('settings', server.url).href);
  await page.getByText(/^Running on the/).waitFor();
  await work(page).finally(() => context.close());
}

async function transcribe(page: Page, path: string, position: number): Promise<object> {
  const name = `recording-${position}${extname(path)}`;
  const files = [join(folder, name), join(folder, `${name}.md`)] as const;
  await copyFile(path, files[0]);
  await writeFile(files[1], `${name}\n\n![](${name})`);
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
    await page.getByRole('switch', { name: 'Speech', exact: true }).check();
    await page.getByRole('region', { name: 'More models' }).getByText('It is kept on this device').waitFor();
  });
  for (const [position, path] of paths.entries()) {
    await inBrowser(async (page) => {
      console.log(JSON.stringify({ file: basename(path), ...(await transcribe(page, path, position)) }));
    });
  }
} finally {
  await server.close();
  await rm(folder, { recursive: true, force: true });
}
