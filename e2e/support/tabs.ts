import type { BrowserContext, Page, Worker } from '@playwright/test';
import { withoutModel } from './diary.ts';
import { expect, type Profile } from './test.ts';

export const editor = (page: Page) => page.getByRole('textbox', { name: 'Entry text' });
export const expectSaved = (page: Page) => expect(page.getByText('Saved', { exact: true })).toBeVisible();

export const engineWorker = (page: Page) =>
  page.workers().findLast((worker) => worker.url().includes('/assets/worker-'));

export async function endWorker(worker: Worker) {
  await Promise.all([
    worker.waitForEvent('close'),
    worker.evaluate(() => void setTimeout(() => self.close())),
  ]);
}

export async function openTab(browser: BrowserContext, address = './') {
  const page = await browser.newPage();
  await page.goto(address);
  return page;
}

/** Starts the browser on the profile, without the model, and opens the app. */
export async function startBrowser(profile: Profile) {
  const browser = await profile.launch({ serviceWorkers: 'block' });
  await withoutModel(browser);
  return openTab(browser);
}

export async function restartBrowser(profile: Profile, page: Page) {
  await page.context().close();
  return startBrowser(profile);
}
