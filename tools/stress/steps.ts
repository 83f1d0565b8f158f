import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';

export const PASSPHRASE = 'correct horse battery';

/** This only ends a wait that hangs. */
const SCREEN_TIMEOUT_MS = 60_000;

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });

export const lockHeading = (page: Page): Locator =>
  page.getByRole('heading', { name: 'Your diary is locked' });

export const navigationLink = (page: Page, name: string): Locator =>
  page.getByRole('navigation').getByRole('link', { name });

/** The address changes first, and the last screen stays until the next one's script is in. The title follows the screen. */
export function expectScreen(page: Page, name: string): Promise<void> {
  const title = name === 'Search' ? 'Whenabouts' : `${name} · Whenabouts`;
  return expect(page).toHaveTitle(title, { timeout: SCREEN_TIMEOUT_MS });
}

/** Follows a link of the navigation, and waits for its screen. */
export async function follow(page: Page, name: string): Promise<void> {
  await navigationLink(page, name).click();
  await expectScreen(page, name);
}

export async function unlock(page: Page, passphrase = PASSPHRASE): Promise<void> {
  await page.getByLabel('Passphrase', { exact: true }).fill(passphrase);
  await button(page, 'Unlock').click();
}

export async function chooseNewPassphrase(page: Page, passphrase: string): Promise<void> {
  await page.getByLabel('New passphrase').fill(passphrase);
  await page.getByLabel('Repeat it').fill(passphrase);
}

/** Goes from Settings up to the click that turns the lock on, and returns the recovery key. */
export async function startTurningLockOn(page: Page): Promise<string> {
  await button(page, 'Set a passphrase').click();
  await chooseNewPassphrase(page, PASSPHRASE);
  await button(page, 'Next').click();
  const recoveryKey = await page.getByRole('group', { name: 'Recovery key' }).innerText();
  await page.getByRole('checkbox', { name: /recovery key/ }).check();
  await button(page, 'Turn on the lock').click();
  return recoveryKey.split(/\s+/).join('-');
}

export async function startTurningLockOff(page: Page, passphrase = PASSPHRASE): Promise<void> {
  await button(page, 'Turn off the lock').click();
  await page.getByLabel('Current passphrase').fill(passphrase);
  await button(page.getByRole('dialog'), 'Turn off the lock').click();
}

export async function downloadBackup(page: Page): Promise<Upload> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Back up now').click()]);
  const buffer = await readFile(await download.path());
  await download.delete();
  return { name: download.suggestedFilename(), mimeType: 'application/zip', buffer };
}

export async function chooseBackup(page: Page, file: Upload): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Restore a backup').click(),
  ]);
  await chooser.setFiles(file);
}
