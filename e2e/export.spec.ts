import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { downloadBackup, startTurningLockOn } from '../tools/stress/steps.ts';
import { goTo, importFile, search, withoutModel } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const DAY_ONE = join(
  import.meta.dirname,
  '../src/formats/fixtures/cases/dayone-zip-multi-journal/Export.zip',
);

async function exportAs(page: Page, format: string) {
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: `Export as ${format}` }).click();
  const download = await started;
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test.beforeEach(async ({ context, page }) => {
  await withoutModel(context);
  await importFile(page, DAY_ONE);
});

test('the diary exports as a book, and as Markdown that another diary reads back', async ({
  page,
  browser,
  baseURL,
}) => {
  await page.goto('./export');
  const [markdown, book] = [await exportAs(page, 'Markdown'), await exportAs(page, 'Printable book')];

  const elsewhere = await browser.newContext({ baseURL });
  await withoutModel(elsewhere);
  const other = await elsewhere.newPage();
  await importFile(other, markdown);
  await (await search(other, 'wisteria')).getByRole('link').first().click();
  await expect(other.getByRole('main').locator('img')).toHaveJSProperty('naturalWidth', 4);

  await other.goto(pathToFileURL(book).href);
  await expect(other.getByRole('heading', { level: 3 })).toHaveText(['May', 'August']);
  await expect(other.locator('img')).toHaveJSProperty('naturalWidth', 4);
  await elsewhere.close();
});

test('a search’s results export by themselves', async ({ page }) => {
  await expect(await search(page, 'ferry')).toHaveCount(1);
  await page.getByRole('main').getByRole('button', { name: 'Export', exact: true }).click();
  const lines = (await readFile(await exportAs(page, 'JSON Lines'), 'utf8')).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { date: '2021-08-21T00:40:00', place: 'Livorno, Italy' },
  ]);
  expect(await readFile(await exportAs(page, 'CSV'), 'utf8')).toMatch(
    /^\ufeffDate,[^\n]*\n"2021-08-21","00:40",[^\n]*\n$/,
  );
});

test('with the lock on, an export first warns that it is not encrypted', async ({ page }) => {
  await goTo(page, 'Settings');
  await startTurningLockOn(page);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await goTo(page, 'Export');
  const downloads: string[] = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  const warning = page.getByRole('dialog', { name: 'This export is not encrypted' });

  await page.getByRole('button', { name: 'Export as CSV' }).click();
  await warning.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Export as JSON Lines' }).click();
  await warning.getByRole('button', { name: 'Export without encryption' }).click();
  await expect.poll(() => downloads).toEqual([expect.stringMatching(/\.jsonl$/)]);
});

test('a backup handed to the importer is offered for restoring', async ({ page }) => {
  await goTo(page, 'Settings');
  const backup = await downloadBackup(page);
  await goTo(page, 'Import');
  await page.locator('input[type=file]').setInputFiles(backup);
  await expect(page.getByRole('dialog', { name: /Restore/ })).toContainText('2 entries');
});
