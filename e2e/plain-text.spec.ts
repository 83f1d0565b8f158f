import type { Page } from '@playwright/test';
import { goTo, search, withoutModel, writeEntry } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const LINES = ['# of people? 2*3*4', '>:( f**k and s**t', '- 5 degrees at the kiosk'];
const ONE_LINE = LINES.join(' ');

const done = async (page: Page) => {
  await page.getByRole('button', { name: 'Done', exact: true }).click();
  await page.getByRole('link', { name: 'Edit' }).waitFor();
};

test.beforeEach(({ context }) => withoutModel(context));

test('plain text reads as written wherever it is shown, and after an edit', async ({ page }) => {
  const main = page.getByRole('main');
  const buffer = Buffer.from(`Date,Text\n2021-03-04,"${LINES.join('\n')}"`);
  await goTo(page, 'Import');
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer });
  await expect(main).toContainText(ONE_LINE);
  await page.getByRole('button', { name: /^Import 1 / }).click();
  await page.getByRole('heading', { name: /^Imported/ }).waitFor();
  await goTo(page, 'Timeline');
  await expect(main).toContainText(ONE_LINE);

  const result = (await search(page, 'kiosk')).first();
  await expect(result).toContainText(ONE_LINE);
  await expect(result.locator('mark')).toHaveText('kiosk');
  await result.getByRole('link').first().click();
  await page.getByRole('link', { name: 'Edit' }).waitFor();
  await expect(main.locator('mark')).toHaveText(ONE_LINE);

  await page.getByRole('link', { name: 'Edit' }).click();
  const editor = page.getByRole('textbox', { name: 'Entry text' });
  await expect(editor).toBeFocused();
  await expect(editor.locator('span')).toHaveCount(0);
  await page.keyboard.type('\n*brr*');
  await done(page);
  await page.reload();
  await expect(main).toContainText(`${ONE_LINE} *brr*`);
});

test('Markdown hides no line, footnote or cell', async ({ page }) => {
  const kept = [
    '[Tom]: hello',
    '[Tom]: bye',
    'Late.[^1] [laughs](really)',
    '[^1]: Again',
    '[^2]: Never cited',
  ];
  const rest = ['| a |\n| - |\n| b | spare |', '[The map][1]', '[1]: https://example.com/'];
  await writeEntry(page, [...kept, ...rest].join('\n\n'));
  await done(page);
  const main = page.getByRole('main');
  for (const words of [...kept, 'spare']) await expect(main).toContainText(words);
  await expect(main.getByRole('link', { name: 'The map' })).toHaveAttribute('href', 'https://example.com/');
});

test('Markdown past its limits is shown as typed, and formatted again once within them', async ({ page }) => {
  const editor = page.getByRole('textbox', { name: 'Entry text' });
  await writeEntry(page, `**Deep**\n\n${'- '.repeat(5000)}end`);
  await done(page);
  await expect(page.getByText('so it is shown as typed')).toBeVisible();
  await expect(page.getByText('**Deep**')).toBeVisible();

  await page.getByRole('link', { name: 'Edit' }).click();
  await expect(editor).toBeFocused();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('**Shallow**');
  await expect(editor.locator('span', { hasText: 'Shallow' })).toBeVisible();
  await done(page);
  await expect(page.locator('strong', { hasText: 'Shallow' })).toBeVisible();
});
