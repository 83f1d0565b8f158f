import type { Page } from '@playwright/test';
import {
  button,
  chooseBackup,
  downloadBackup,
  lockHeading,
  PASSPHRASE,
  startTurningLockOn,
} from '../tools/stress/steps.ts';
import { goTo, importRows, search, waitForIndexing, withoutModel, writeEntry } from './support/diary.ts';
import { logIndexing } from './support/indexing-log.ts';
import { BY_MEANING, SIX_ENTRIES } from './support/six-entries.ts';
import { engineWorker, startBrowser } from './support/tabs.ts';
import { expect, test } from './support/test.ts';

const DAY_MS = 86_400_000;

test('an encrypted backup with the index moves a diary to a new browser, which embeds nothing', async ({
  page: old,
  profile,
}) => {
  await importRows(old, SIX_ENTRIES);
  await expect((await search(old, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
  await waitForIndexing(old);
  await goTo(old, 'Settings');
  await startTurningLockOn(old);
  await old.getByRole('checkbox', { name: 'Include the search index' }).check();
  const backup = await downloadBackup(old);
  await button(old, 'I have the file').click();
  await expect(old.getByText(/Last backup: .* It has all your entries/)).toBeVisible();
  await old.close();

  const page = await (await profile.launch()).newPage();
  const phases = await logIndexing(page);
  await page.goto('./');
  await chooseBackup(page, { ...backup, buffer: backup.buffer.subarray(0, -100) });
  await expect(page.getByRole('alert')).toContainText(/Nothing was restored.*cut off/);
  await button(page, 'Done').click();

  await chooseBackup(page, backup);
  await page.getByLabel('Passphrase or recovery key').fill('not the passphrase');
  await button(page, 'Open the backup').click();
  await expect(page.getByRole('alert')).toContainText('wrong passphrase');
  await page.getByLabel('Passphrase or recovery key').fill(PASSPHRASE);
  await button(page, 'Open the backup').click();
  await expect(page.getByRole('dialog')).toContainText('6 entries and the search index');
  await button(page, 'Restore').click();
  await expect(page.getByRole('dialog')).toContainText('6 entries restored');
  await button(page, 'Done').click();

  await expect((await search(page, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
  await expect.poll(phases).toContain('done');
  expect(await phases()).not.toContain('embedding');
  await page.reload();
  await expect(lockHeading(page)).toBeVisible();
});

/** Moves the clock of the engine's worker, which the page's fake clock does not reach. */
function skipDays(page: Page, days: number) {
  return engineWorker(page).evaluate((skippedMs) => {
    const now = Date.now;
    Date.now = () => now() + skippedMs;
  }, days * DAY_MS);
}

test('storage is described honestly, a backup is asked for when due, and a folder gets its own', async ({
  profile,
}) => {
  const page = await startBrowser(profile);
  await writeEntry(page, 'Worth keeping.');
  await goTo(page, 'Settings');
  await expect(page.getByText('Last backup: never.')).toBeVisible();
  await expect(page.getByText(/Space used: \d/)).toBeVisible();
  const isPersistent = await page.evaluate(() => navigator.storage.persisted());
  await expect(
    page.getByText(isPersistent ? 'Storage is persistent' : 'Storage is not persistent'),
  ).toBeVisible();

  await skipDays(page, 4);
  await writeEntry(page, 'Four days later.');
  await goTo(page, 'Search');
  await expect(page.getByText('It is time for a backup')).toBeVisible();
  expect((await downloadBackup(page)).name).toMatch(/^whenabouts-backup-[\d-]+\.zip$/);
  await expect(page.getByText('It is time for a backup')).toBeHidden();

  // A test cannot work the system's folder dialog, so the origin's private folder stands in for the choice.
  await page.evaluate(() =>
    Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() }),
  );
  await goTo(page, 'Settings');
  await button(page, 'Choose a folder').click();
  const backupsAreFilled = () =>
    page.evaluate(async () => {
      const filled = [];
      for await (const file of (await navigator.storage.getDirectory()).values()) {
        if (file.kind === 'file' && file.name.endsWith('.zip')) filled.push((await file.getFile()).size > 0);
      }
      return filled;
    });
  await expect.poll(backupsAreFilled).toEqual([true]);
});

test.describe('in a plain Safari tab', () => {
  test.use({
    userAgent:
      'Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Safari/605.1.15',
  });

  test('the import screen warns that the diary would be deleted', async ({ page, context }) => {
    await withoutModel(context);
    await goTo(page, 'Import');
    await expect(page.getByText('Safari deletes a site’s data after 7 days')).toBeVisible();
  });
});

test('a download that was cancelled is not said to hold the entries, and can be taken off the record', async ({
  profile,
}) => {
  const page = await startBrowser(profile);
  await writeEntry(page, 'Worth keeping.');
  await goTo(page, 'Settings');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Back up now').click()]);
  await download.cancel();
  await expect(page.getByText(/Last backup: \d/)).toContainText('cannot see whether its download was saved');
  await expect(page.getByText(/all your entries|in your downloads/)).toHaveCount(0);
  await button(page, 'It was not saved').click();
  await expect(page.getByText('Last backup: never.')).toBeVisible();
});
