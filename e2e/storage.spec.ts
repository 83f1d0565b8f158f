import { randomBytes } from 'node:crypto';
import type { Page } from '@playwright/test';
import { button, downloadBackup, expectScreen } from '../tools/stress/steps.ts';
import { goTo, importRows, search, withoutModel, writeEntry } from './support/diary.ts';
import { handOver } from './support/media.ts';
import { SIX_ENTRIES } from './support/six-entries.ts';
import { damageEntry, holdWrites, quotaOf, tablesWith } from './support/stored-data.ts';
import { editor, expectSaved, openTab, restartBrowser, startBrowser } from './support/tabs.ts';
import { expect, test } from './support/test.ts';

const recent = (page: Page) => page.getByRole('region', { name: 'Recent' }).getByRole('listitem');

async function idInAddress(page: Page) {
  await expect(page).toHaveURL(/\/[0-9a-f]{24}$/);
  return page.url().slice(-24);
}

function paste(page: Page, text: string) {
  return editor(page).evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, cancelable: true, clipboardData }));
  }, text);
}

test('two tabs stay in step, and two edits of one entry keep both', async ({ profile }) => {
  const first = await startBrowser(profile);
  const second = await openTab(first.context());
  await writeEntry(first, 'A heron by the weir.');
  await expect(await search(second, 'heron')).toHaveCount(1);
  await second.goto(`write/${await idInAddress(first)}`);
  await editor(first).fill('A grey heron by the weir.');
  await expect(editor(second)).toHaveText('A grey heron by the weir.');

  // This makes the two edits overlap, however fast the machine is.
  const release = await holdWrites(first);
  await editor(first).fill('The heron flew upstream.');
  await editor(second).fill('The heron caught an eel.');
  await release();
  for (const page of [first, second]) await expectSaved(page);
  expect(
    (await first.getByText('Both versions are kept').count()) +
      (await second.getByText('Both versions are kept').count()),
  ).toBe(1);

  const results = await search(await restartBrowser(profile, first), 'heron');
  await expect(results).toHaveCount(2);
  for (const text of ['flew upstream', 'caught an eel'])
    await expect(results.filter({ hasText: text })).toHaveCount(1);
});

test('on a full disk the text stays on screen, a backup can be made, and saving goes on when there is room', async ({
  profile,
  baseURL,
}) => {
  const browser = await profile.launch({ serviceWorkers: 'block' });
  await withoutModel(browser);
  const page = await browser.newPage();
  const setQuota = await quotaOf(page, String(baseURL));
  // Chromium remembers for a while how much room there was, so the limit comes first and the text exceeds it.
  await setQuota(300_000);
  await writeEntry(page, 'There was room for this.');
  await editor(page).press('End');
  await paste(
    page,
    `\n${randomBytes(400_000).toString('base64').replace(/.{80}/g, '$&\n')}\nBut not for these words.`,
  );
  await expect(page.getByRole('alert')).toContainText('storage on this device is full');
  await expect(editor(page)).toContainText('But not for these words.');
  await expect(button(page, 'Copy the text')).toBeVisible();

  const other = await openTab(browser, 'settings');
  await downloadBackup(other);
  await expect(other.getByText(/A backup of 1 entry/)).toBeVisible();

  await setQuota();
  await button(page, 'Try again').click();
  await expectSaved(page);
  await page.reload();
  await editor(page).press('ControlOrMeta+End');
  await expect(editor(page)).toContainText('But not for these words.');
});

test('a damaged entry hides no other, is reported, and comes back from its history', async ({ profile }) => {
  const page = await startBrowser(profile);
  await importRows(page, SIX_ENTRIES.slice(0, 2));
  await writeEntry(page, 'The first telling of the storm.');
  await editor(page).fill('Another account altogether.');
  await expectSaved(page);
  await damageEntry(page, await idInAddress(page));

  await page.goto('./');
  await expect(page.getByText('1 entry could not be read')).toBeVisible();
  await expect(recent(page)).toHaveCount(2);
  await button(page, 'Use earlier versions').click();
  await expect(page.getByText('1 entry could not be read')).toBeHidden();
  await expect(await search(page, 'storm')).toHaveCount(1);
});

test('emptying the trash leaves no trace of an entry, and erasing leaves none of the diary', async ({
  profile,
}) => {
  const page = await startBrowser(profile);
  await importRows(page, SIX_ENTRIES);
  await writeEntry(page, 'The wombat was at the bins again, and then at the compost.');
  await editor(page).fill('A wombat.');
  await handOver(page, 'paste', {
    name: 'wombat.pdf',
    mimeType: 'application/pdf',
    buffer: Buffer.from('wombat'),
  });
  const holders = ['diary/files', 'diary/memories', 'diary/pieces', 'diary/versions', 'index/blocks'];
  await expect.poll(() => tablesWith(page, 'wombat')).toEqual(expect.arrayContaining(holders));

  await button(page, 'Done').click();
  await button(page, 'Delete').click();
  await expectScreen(page, 'Import');
  await goTo(page, 'Trash');
  await button(page, 'Empty the trash').click();
  await button(page.getByRole('dialog'), 'Empty the trash').click();
  await expect(page.getByText('The trash is empty')).toBeVisible();
  await expect.poll(() => tablesWith(page, 'wombat')).toEqual([]);
  expect(await tablesWith(page, 'plumber')).toContain('diary/memories');

  const other = await openTab(page.context());
  await expect(await search(other, 'plumber')).toHaveCount(1);
  await goTo(page, 'Settings');
  await button(page, 'Erase everything').click();
  await page.getByLabel('Type “erase” to confirm').fill('erase');
  await button(page.getByRole('dialog'), 'Erase everything').click();
  for (const tab of [page, other])
    await expect(tab.getByRole('link', { name: 'Write your first entry' })).toBeVisible();
  expect(await tablesWith(page, 'plumber')).toEqual([]);
});
