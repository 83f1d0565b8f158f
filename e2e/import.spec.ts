import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { addSample, goTo, importFile, jsonLines, search, withoutModel, writeEntry } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const CASES = join(import.meta.dirname, '../src/formats/fixtures/cases');
const PEPYS = join(import.meta.dirname, '../../shared/data/pepys/memories.jsonl');

const textFile = (name: string, text: string) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});
const importButton = (page: Page) => page.getByRole('button', { name: /^Import \d+ entr/ });
const manyRows = (count: number) =>
  jsonLines(Array.from({ length: count }, (_, at) => ({ date: '2021-03-03', text: `Walk ${at}` })));

async function choose(page: Page, file: Parameters<Page['setInputFiles']>[1]) {
  await goTo(page, 'Import');
  await page.getByRole('heading', { level: 1, name: 'Import' }).waitFor();
  await page.locator('input[type=file]').setInputFiles(file);
}

async function undo(page: Page, name: string | RegExp) {
  await page.getByRole('button', { name }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo the import' }).click();
  await expect(page.getByText('The import is undone.')).toBeVisible();
}

/** Acts from inside the page, since on a fast machine the import could end between two looks from outside. */
function onceSaving(page: Page, action: 'cancel' | 'reload') {
  return page.evaluate((chosen) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('[aria-label="Saving entries"]:not([aria-valuenow="0"])')) return;
      observer.disconnect();
      if (chosen === 'reload') location.reload();
      else
        [...document.querySelectorAll('button')].find((button) => button.textContent === 'Cancel')?.click();
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  }, action);
}

test.beforeEach(({ context }) => withoutModel(context));

test('a Day One ZIP is previewed, imported with its photo, not imported twice, and undone', async ({
  page,
}) => {
  const zip = join(CASES, 'dayone-zip-multi-journal/Export.zip');
  await choose(page, zip);
  const preview = page.getByRole('region', { name: 'Preview' });
  for (const words of [
    'Day One',
    '3 May 2021 to 21 August 2021',
    'Everyday · Voyages été',
    'Ferry left late',
    '1 attachment missing',
  ]) {
    await expect(preview).toContainText(words);
  }
  await page.getByRole('button', { name: 'Import 2 entries' }).click();
  await expect(page.getByRole('heading', { name: 'Imported 2 entries' })).toBeVisible();

  await (await search(page, 'wisteria')).getByRole('link').first().click();
  await expect(page.getByRole('main').locator('img')).toHaveJSProperty('naturalWidth', 4);

  await choose(page, zip);
  await expect(preview).toContainText('2 already in your diary');
  await expect(importButton(page)).toHaveCount(0);
  await page.getByRole('button', { name: 'Close' }).click();
  await undo(page, 'Undo Export.zip');
  await goTo(page, 'Search');
  await expect(page.getByRole('button', { name: 'Try a sample diary' })).toBeVisible();
});

test('a spreadsheet asks about day and month, and its columns can be corrected', async ({ page }) => {
  await choose(
    page,
    textFile('log.csv', 'a;b;c\n02/03/2024;Kirkby Lonsdale;Swam\n04/05/2024;Upper Wharfedale;Climbed'),
  );
  await expect(importButton(page)).toBeDisabled();
  await expect(
    page.getByRole('radio', { name: /Day first.*02\/03\/2024 is 2 March 2024/ }),
  ).not.toBeChecked();
  await page.getByRole('radio', { name: /Month first.*02\/03\/2024 is 3 February 2024/ }).check();
  await page.getByLabel('c', { exact: true }).selectOption('text');
  await page.getByLabel('b', { exact: true }).selectOption('place');
  await expect(page.getByRole('list', { name: 'Some of the entries' })).toContainText(
    '3 February 2024 · Kirkby Lonsdale',
  );
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await importButton(page).click();
  await expect(page.getByRole('heading', { name: /^Imported/ })).toBeVisible();
  await expect(await search(page, 'Climbed')).toContainText([/5 April 2024.*Upper Wharfedale/]);
});

test('a folder can be chosen, a file dropped anywhere, and a bad file says why', async ({ page }) => {
  await choose(page, join(CASES, 'dayone-truncated-zip/Export.zip'));
  await expect(page.getByRole('alert')).toContainText('incomplete ZIP');

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a folder' }).click();
  await (await chooser).setFiles(join(CASES, 'markdown-obsidian-vault/Vault'));
  await expect(page.getByRole('button', { name: 'Import 3 entries' })).toBeVisible();

  await goTo(page, 'Search');
  const chat = readFileSync(join(CASES, 'whatsapp-android-us-12h/WhatsApp Chat with Teo Brandt.txt'), 'utf8');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'WhatsApp Chat with Teo Brandt.txt'));
    return transfer;
  }, chat);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await importButton(page).click();
  await expect(page.getByRole('heading', { name: /^Imported/ })).toBeVisible();
  await expect(await search(page, 'puppy')).toContainText([/Teo Brandt.*asleep in my boot/]);
});

test('a cancelled import leaves nothing, and one cut short by a reload can be finished', async ({ page }) => {
  const file = manyRows(8000);
  await choose(page, file);
  await onceSaving(page, 'cancel');
  await importButton(page).click();
  await expect(page.getByText('Drop a file, a ZIP or a folder here')).toBeVisible();

  await choose(page, file);
  await onceSaving(page, 'reload');
  await page.getByRole('button', { name: 'Import 8000 entries' }).click();
  await expect(page.getByText('Choose the same files again to finish it')).toBeVisible();
  await choose(page, file);
  await expect(page.getByText('This finishes it.')).toBeVisible();
  await importButton(page).click();
  await expect(page.getByRole('region', { name: 'Past imports' }).getByRole('listitem')).toHaveText([
    /8,000 entries/,
  ]);
});

test('the sample is labelled as fiction, and removing it keeps the user’s own entry', async ({ page }) => {
  await addSample(page);
  await expect(page.getByText(/sample diary is fiction/)).toBeVisible();
  await writeEntry(page, 'My own parkrun');
  await goTo(page, 'Search');
  await page.getByRole('button', { name: 'Remove the sample' }).click();
  await expect(page.getByText('The sample diary is gone.')).toBeVisible();
  await expect(await search(page, 'parkrun')).toContainText(['My own parkrun']);
  await expect(page.getByRole('article')).toHaveCount(1);
});

test('Pepys goes in off the page’s thread, and is searchable by keyword at once', async ({ page }) => {
  test.skip(!existsSync(PEPYS), 'The diary of Samuel Pepys is not beside this checkout.');
  await page.addInitScript(() => {
    const refuse = () => {
      throw new Error('The page read the file itself.');
    };
    Object.assign(Blob.prototype, { text: refuse, arrayBuffer: refuse, stream: refuse });
  });
  await choose(page, PEPYS);
  await page.getByRole('button', { name: 'Import 3413 entries' }).click();
  // The page answers while the import runs, and the import goes on without its screen.
  await goTo(page, 'Search');
  await expect(await search(page, 'Parmazan')).toContainText([/September 1666/]);
});

test('imported markup runs no script and loads nothing', async ({ page }) => {
  const markup =
    '<img src="https://example.com/a.png" onerror="document.title=1"> ![](https://example.com/b.png) <script>document.title=1</script>';
  await importFile(page, textFile('2021-03-03.md', `Trapdoor ${markup}`));
  await (await search(page, 'Trapdoor')).getByRole('link').first().click();
  await expect(page.getByText('<script>document.title=1</script>')).toBeVisible();
  await expect(page.getByRole('main').locator('img')).toHaveCount(0);
});
