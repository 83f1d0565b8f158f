import { randomBytes } from 'node:crypto';
import type { Page } from '@playwright/test';
import { navigationLink } from '../tools/stress/steps.ts';
import { goTo, importRows, withoutModel, writeEntry } from './support/diary.ts';
import { audioFile, handOver, photoFile, videoFile } from './support/media.ts';
import { SIX_ENTRIES } from './support/six-entries.ts';
import { quotaOf } from './support/stored-data.ts';
import { editor, expectSaved } from './support/tabs.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const heading = (page: Page) => page.getByRole('heading', { level: 1 });

test.beforeEach(({ context }) => withoutModel(context));

test('one key opens the editor, which saves as you type and keeps earlier versions', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('link', { name: 'Write your first entry' }).waitFor();
  await page.keyboard.press('n');
  await expect(editor(page)).toBeFocused();
  await page.keyboard.type('The first draft, about a ');
  await expectSaved(page);
  await expect(page).toHaveURL(/\/write\/[0-9a-f]{24}$/);
  await page.keyboard.press('ControlOrMeta+b');
  await page.keyboard.type('heron');
  await expectSaved(page);

  await page.reload();
  await expect(editor(page)).toHaveText('The first draft, about a **heron**');
  await editor(page).fill('Something else altogether.');
  await expectSaved(page);
  await button(page, 'Earlier versions').click();
  await expect(page.getByRole('region', { name: 'That version' })).toContainText('about a heron');
  await button(page, 'Go back to this version').click();
  await expect(editor(page)).toContainText('about a **heron**');

  await editor(page).press('Control+Enter');
  await expect(page).toHaveURL(/\/entry\//);
  await expect(page.locator('main strong')).toHaveText('heron');

  await test.step('leaving at once loses no key, and Write then starts afresh', async () => {
    await page.keyboard.press('e');
    await editor(page).pressSequentially(' at dusk');
    await goTo(page, 'Write');
    await expect(editor(page)).toHaveText('What happened?');
    await goTo(page, 'Search');
    await expect(page.getByRole('region', { name: 'Recent' }).getByRole('listitem')).toHaveText([
      /heron at dusk/,
    ]);
  });
});

test('a backdated entry reads the same in another time zone, and its date may be vague', async ({
  profile,
}) => {
  async function openIn(timezoneId: string) {
    const browser = await profile.launch({ timezoneId });
    await withoutModel(browser);
    return browser.newPage();
  }

  const atHome = await openIn('America/Los_Angeles');
  await writeEntry(atHome, 'The night train.');
  await button(atHome, /Change the date/).click();
  await atHome.getByLabel('Date', { exact: true }).fill('2019-12-31');
  await atHome.getByLabel('Time, if you like').fill('23:45');
  await button(atHome, 'Set the date').click();
  await expectSaved(atHome);
  const address = atHome.url();
  await atHome.context().close();

  const page = await openIn('Pacific/Auckland');
  await page.goto(address);
  await expect(heading(page)).toHaveAccessibleName(/31 December 2019 23:45/);

  await button(page, /Change the date/).click();
  await page.getByRole('radio', { name: 'Month' }).check();
  await page.getByLabel('Which year').fill('98');
  await button(page, 'Set the date').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('four digits');
  await page.getByLabel('Which year').fill('1998');
  await button(page, 'Set the date').click();
  await expect(heading(page)).toContainText('date: December 1998');

  await button(page, /Change the date/).click();
  await page.getByRole('radio', { name: 'Undated' }).check();
  await button(page, 'Set the date').click();
  await button(page, 'Done').click();
  await expect(heading(page)).toHaveText('Undated');
});

test('details complete from the diary, and names in the text are offered', async ({ page }) => {
  await importRows(page, SIX_ENTRIES);
  await writeEntry(page, 'Had lunch with Priya and talked for hours.');
  await button(page, 'Add Priya').click();

  const field = (name: string) => page.getByRole('combobox', { name });
  await field('Place').pressSequentially('whi');
  await page.getByRole('option', { name: 'Whitby' }).click();
  await expect(field('Place')).toHaveValue('Whitby');

  await field('People').pressSequentially('ell');
  await page.getByRole('option', { name: 'Ellen' }).waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(field('People')).toHaveValue('');
  await page.keyboard.type('Zoë\n');
  await field('Tags').pressSequentially('#food\nrain');
  await field('Journal').fill('Weekends');
  await button(page, 'Add a title').click();
  await page.keyboard.type('A long lunch');
  await button(page, 'Remove food').click();
  await button(page, 'Star').click();
  await button(page, 'Done').click();

  await expect(heading(page)).toHaveText('A long lunch');
  await expect(page.getByText('Weekends')).toBeVisible();
  for (const name of ['Whitby', 'Priya', 'Ellen', 'Zoë']) {
    await expect(page.getByRole('link', { name, exact: true })).toBeVisible();
  }
  await expect(button(page, /^#/)).toHaveText(['#rain']);
  await expect(button(page, 'Star')).toHaveAttribute('aria-pressed', 'true');
});

test('a pasted photo offers its date and place; other files play in place or download', async ({ page }) => {
  await writeEntry(page, 'The harbour.');
  await handOver(page, 'paste', await photoFile(page));
  await button(page, 'Set the date to 14 July 2019, 23:30').click();
  await button(page, 'Set the place to 54.500° N, 0.600° W').click();
  await expect(heading(page)).toContainText('14 July 2019');

  await handOver(page, 'drop', audioFile());
  await button(page, 'Remove gulls.wav').click();
  await button(page, 'Undo').click();
  const heic = { name: 'cliffs.heic', mimeType: 'image/heic', buffer: Buffer.from('\0\0\0\x18ftypheic') };
  const files = [await videoFile(page), heic];
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Add photos or files').click();
  await (await chooser).setFiles(files);
  await button(page, 'Remove cliffs.heic').waitFor();
  await button(page, 'Done').click();
  await expect(page).toHaveURL(/\/entry\//);
  await page.reload();

  await expect(page.getByText('54.500° N, 0.600° W')).toBeVisible();
  await expect(page.getByRole('img', { name: 'harbour.jpg' })).toHaveJSProperty('naturalWidth', 900);
  await expect(page.locator('audio')).toHaveJSProperty('duration', 1);
  await expect(page.locator('video')).toHaveJSProperty('videoWidth', 300);
  await expect(page.getByText('This browser cannot show this kind of file')).toBeVisible();
  const download = page.waitForEvent('download');
  await button(page, 'Download cliffs.heic').click();
  expect(Buffer.concat(await (await (await download).createReadStream()).toArray())).toEqual(heic.buffer);
  await button(page, 'harbour.jpg').click();
  await expect(page.getByRole('dialog', { name: 'harbour.jpg' })).toBeVisible();
});

test('an input method composes across a save, and each paragraph has its own direction', async ({
  page,
  context,
}) => {
  await writeEntry(page, 'كان الجو جميلا\nThen: ');
  const devtools = await context.newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: 'うみ', selectionStart: 2, selectionEnd: 2 });
  await expect(editor(page)).toContainText('うみ');
  await expectSaved(page);
  await devtools.send('Input.insertText', { text: '海' });

  const lines = editor(page).locator('> div');
  await expect(lines).toHaveText(['كان الجو جميلا', 'Then: 海']);
  await expect(lines.first()).toHaveCSS('direction', 'rtl');
  await expect(lines.last()).toHaveCSS('direction', 'ltr');
});

test('text that cannot be saved can be copied, and leaving it asks first', async ({ profile, baseURL }) => {
  const browser = await profile.launch({
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await withoutModel(browser);
  const page = await browser.newPage();
  await (await quotaOf(page, String(baseURL)))(300_000);
  await goTo(page, 'Write');
  await expect(editor(page)).toBeFocused();
  const tooMuch = randomBytes(400_000).toString('base64').replace(/.{80}/g, '$&\n');
  await page.keyboard.insertText(tooMuch);
  await expect(page.getByText('Not saved')).toBeInViewport();

  await navigationLink(page, 'Timeline').click();
  await page
    .getByRole('dialog', { name: 'Leave without saving?' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await button(page, 'Copy the text').click();
  await page.getByText('Copied your text.').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(tooMuch);

  await navigationLink(page, 'Timeline').click();
  await button(page, 'Leave and lose them').click();
  await expect(heading(page)).toHaveText('Timeline');
});
