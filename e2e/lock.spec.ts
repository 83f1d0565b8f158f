import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import {
  button,
  chooseNewPassphrase,
  lockHeading,
  PASSPHRASE,
  startTurningLockOff,
  startTurningLockOn,
  unlock,
} from '../tools/stress/steps.ts';
import { goTo, importRows, search, waitForIndexing, withoutModel, writeEntry } from './support/diary.ts';
import { handOver } from './support/media.ts';
import { SIX_ENTRIES } from './support/six-entries.ts';
import { tablesWith, wordsInFiles } from './support/stored-data.ts';
import {
  editor,
  endWorker,
  engineWorker,
  expectSaved,
  openTab,
  restartBrowser,
  startBrowser,
} from './support/tabs.ts';
import { expect, test } from './support/test.ts';

async function turnLockOn(page: Page) {
  await goTo(page, 'Settings');
  const recoveryKey = await startTurningLockOn(page);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await button(page, 'Lock now').waitFor();
  return recoveryKey;
}

test('a wrong passphrase opens nothing; the recovery key sets a new one; the lock comes off again', async ({
  profile,
}) => {
  let page = await startBrowser(profile);
  await importRows(page, SIX_ENTRIES);
  expect(await tablesWith(page, 'plumber')).toContain('diary/memories');
  const recoveryKey = await turnLockOn(page);
  expect(await tablesWith(page, 'plumber')).toEqual([]);

  page = await restartBrowser(profile, page);
  await unlock(page, 'not the passphrase');
  await expect(page.getByRole('alert')).toContainText('wrong passphrase');
  await expect(page.getByRole('navigation')).toHaveCount(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await button(page, 'Forgotten it?').click();
  await page.getByRole('textbox', { name: 'Recovery key' }).fill(recoveryKey.toLowerCase());
  await chooseNewPassphrase(page, 'a second passphrase');
  await button(page, 'Set it and unlock').click();
  await expect(await search(page, 'plumber')).toHaveCount(1);

  await goTo(page, 'Settings');
  await button(page, 'Change the passphrase').click();
  await page.getByLabel('Current passphrase').fill(PASSPHRASE);
  await chooseNewPassphrase(page, 'a third passphrase');
  await button(page, 'Change it').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('wrong passphrase');
  await page.getByLabel('Current passphrase').fill('a second passphrase');
  await button(page, 'Change it').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await startTurningLockOff(page, 'a third passphrase');
  await expect(button(page, 'Set a passphrase')).toBeVisible();
  await page.reload();
  await expect(await search(page, 'plumber')).toHaveCount(1);
});

test.describe('while the app’s scripts are slow to arrive', () => {
  test.use({ serviceWorkers: 'block' });

  test('the passphrase leaves the page as soon as the diary opens', async ({ context, page }) => {
    await withoutModel(context);
    await turnLockOn(page);
    const held = new Promise((resolve) => void page.route(/\/Caretaker-[^/]*\.js$/, resolve));
    await page.reload();
    await unlock(page);
    await held;
    await expect(page.getByRole('navigation')).toBeVisible();
    await expect(page.locator('input[type=password]')).toHaveCount(0);
  });
});

test('all tabs lock together, when asked or idle, and unsaved text is kept', async ({ profile }) => {
  const first = await startBrowser(profile);
  await first.context().clock.install();
  await first.reload();
  const second = await openTab(first.context());
  await writeEntry(second, 'Begun before the lock.');
  await turnLockOn(first);
  await button(second, 'Lock').waitFor();

  await test.step('text that the editor has not yet saved is stored before the key goes', async () => {
    // With the clock all but stopped, the editor's own save never comes.
    await first.context().clock.pauseAt(Date.now() + 60_000);
    await editor(second).fill('Finished a moment before the lock.');
    await expect(second.getByText('Saving…')).toBeVisible();
    await button(first, 'Lock now').click();
    await expect(async () => {
      await first.context().clock.runFor(1);
      expect(await second.locator('.cm-content').count()).toBe(0);
    }).toPass();
    await first.context().clock.resume();
    for (const page of [first, second]) await expect(lockHeading(page)).toBeVisible();
    await unlock(first);
    await expect(editor(second)).toHaveText('Finished a moment before the lock.');
  });

  await test.step('a quarter of an hour without use locks it', async () => {
    await first.context().clock.fastForward('10:00');
    await editor(second).pressSequentially(' More.');
    await expectSaved(second);
    await first.context().clock.fastForward('10:00');
    await goTo(first, 'Search');
    await expect(first.getByRole('searchbox')).toBeVisible();
    await first.context().clock.fastForward('16:00');
    for (const page of [first, second]) await expect(lockHeading(page)).toBeVisible();
  });
});

test('text that cannot be saved waits behind the lock screen', async ({ profile }) => {
  const page = await startBrowser(profile);
  await turnLockOn(page);
  await writeEntry(page, 'Safe so far.');
  // The key goes with the worker.
  await endWorker(engineWorker(page));
  await editor(page).fill('Typed as the engine died.');
  await expect(page.getByText('Some text is not saved yet')).toBeVisible();
  await expect(page.getByText('Typed as the engine died.')).toBeHidden();
  await unlock(page);
  await expectSaved(page);
  await page.reload();
  await unlock(page);
  await expect(editor(page)).toHaveText('Typed as the engine died.');
});

const SECRETS = {
  word: 'quokkaberry',
  name: 'Zebulonia',
  place: 'Xanthoria',
  date: '1987-06-05',
  spokenDate: '5 June 1987',
  typed: 'wombatglove',
  query: 'pangolinsoup',
  tag: 'axolotltag',
  fileName: 'narwhalfile',
  fileContent: 'capybarabytes',
};

async function leaveTraces(page: Page) {
  const { word, name, place, date, typed, query, tag, fileName, fileContent } = SECRETS;
  await importRows(page, [
    { date: `${date}T10:00`, place, text: `Picked ${word} with ${name}, who said it was ripe.` },
  ]);
  await writeEntry(page, `Knitted a ${typed}.`);
  await handOver(page, 'paste', {
    name: `${fileName}.pdf`,
    mimeType: 'application/pdf',
    buffer: Buffer.from(fileContent),
  });
  await expect(page.getByText(`${fileName}.pdf`).first()).toBeVisible();
  await page.getByRole('combobox', { name: 'Tags' }).pressSequentially(`${tag}\n`);
  await expectSaved(page);
  await (await search(page, `${word} ${query} ${date}`)).getByRole('link').first().click();
  await expect(page).toHaveURL(/\/entry\//);
  await goTo(page, 'People');
  await page.getByRole('link', { name }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText(name);
  await waitForIndexing(page);
  await expect(await search(page, `${query} ${word}`)).not.toHaveCount(0);
}

test('a diary locked from the start leaves no word, name or date in the profile’s files', async ({
  profile,
}) => {
  const browser = await profile.launch();
  const page = await openTab(browser);
  await turnLockOn(page);
  await leaveTraces(page);
  await browser.close();
  expect(await wordsInFiles(profile.folder, [...Object.values(SECRETS), PASSPHRASE])).toEqual({});
});

test('without the lock, the same search of the profile’s files finds them', async ({ profile }) => {
  const page = await startBrowser(profile);
  await leaveTraces(page);
  await page.context().close();
  const { word, name, place, date, typed, tag, fileName, fileContent } = SECRETS;
  const stored = [word, name, place, date, typed, tag, fileName, fileContent];
  expect(Object.keys(await wordsInFiles(profile.folder, stored)).sort()).toEqual(stored.sort());
});
