import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { ensureBuild } from '../app/build.ts';
import { PROJECT_ROOT } from '../app/fingerprint.ts';
import { findChromium } from '../chromium.ts';
import { serveApp } from '../serve/server.ts';

const IMAGES_DIR = join(PROJECT_ROOT, 'docs', 'images');
const LAPTOP = { width: 1200, height: 780 };
/** The laptop's shape, with room for the calendar's heat map. */
const MONITOR = { width: 1760, height: 1144 };
const PHONE = { width: 390, height: 780 };
const PATIENCE_MS = 10 * 60_000;
/** Lets late parts of a screen arrive and transitions end. */
const SETTLE_MS = 1500;
const QUERY = 'learning to surf with Owen at St Ives in summer 2023';

async function capture(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: join(IMAGES_DIR, `${name}.png`) });
  console.error(`Wrote docs/images/${name}.png`);
}

async function loadSample(page: Page): Promise<void> {
  console.error('Indexing the sample diary…');
  await page.getByRole('button', { name: /sample diary/i }).click();
  const indexing = page.getByRole('progressbar', { name: 'Indexing your diary' });
  await indexing.waitFor();
  await indexing.waitFor({ state: 'hidden' });
}

async function captureSearch(page: Page): Promise<void> {
  await page.getByRole('searchbox').fill(QUERY);
  await page.getByRole('article').first().waitFor();
  await page.getByRole('searchbox').blur();
  await capture(page, 'search');
  await page.emulateMedia({ colorScheme: 'dark' });
  await capture(page, 'search-dark');
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize(PHONE);
  await capture(page, 'phone');
  await page.setViewportSize(LAPTOP);
}

async function captureScreens(page: Page): Promise<void> {
  await page.getByRole('article').first().getByRole('link').click();
  await page.getByRole('region', { name: 'Related memories' }).getByRole('listitem').first().waitFor();
  await capture(page, 'entry');
  for (const [name, size] of Object.entries({ Timeline: LAPTOP, Calendar: MONITOR })) {
    await page.setViewportSize(size);
    await page.getByRole('link', { name, exact: true }).click();
    await page.getByRole('heading', { name, level: 1 }).waitFor();
    await capture(page, name.toLowerCase());
  }
}

const server = await serveApp({ app: await ensureBuild() }, 0);
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: LAPTOP, deviceScaleFactor: 1.5, locale: 'en-GB' });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(server.url);
  await loadSample(page);
  await captureSearch(page);
  await captureScreens(page);
} finally {
  await browser.close();
  await server.close();
}
