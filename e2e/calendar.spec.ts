import type { Page } from '@playwright/test';
import { expectScreen } from '../tools/stress/steps.ts';
import { goTo, importRows, search, withoutModel } from './support/diary.ts';
import { importSmallDiary } from './support/small-diary.ts';
import { reloadOnceViewHas } from './support/stored-data.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const month = (page: Page, name: string) => page.getByRole('heading', { level: 2, name, exact: true });
const listed = (page: Page) => page.getByRole('main').getByRole('listitem');

test.beforeEach(({ context }) => withoutModel(context));

test('the calendar walks through months and days, and lights up a search', async ({ page }) => {
  await importSmallDiary(page);
  await goTo(page, 'Calendar');
  await expect(month(page, 'September 2023')).toBeVisible();
  await expect(page.locator('thead th').first()).toHaveText('Mon');
  await expect(button(page, /2 September 2023, 1 entry/).locator('canvas')).toBeVisible();

  await button(page, 'June 2023: 4 entries').click();
  await expect(listed(page)).toHaveCount(3);
  await button(page, 'Show more').click();
  await expect(listed(page)).toHaveCount(4);
  await button(page, /21 June 2023/).click();
  await expect(listed(page)).toContainText(['The last jar']);
  for (const key of [
    'ArrowUp',
    'ArrowUp',
    'ArrowRight',
    'ArrowRight',
    'ArrowRight',
    'Shift+PageUp',
    'Enter',
  ]) {
    await page.keyboard.press(key);
  }
  await expect(month(page, 'June 2022')).toBeVisible();
  await listed(page)
    .getByRole('link', { name: /10 June 2022/ })
    .click();
  await expectScreen(page, 'Entry');
  await expect(page).toHaveURL(/entry/);
  await page.goBack();
  await reloadOnceViewHas(page, '2022-06-10');
  await expect(listed(page)).toContainText(['Walked the walls']);

  await page.keyboard.press('[');
  await expect(month(page, 'May 2022')).toBeVisible();
  await button(page, 'May 2022: 0 entries').press('ArrowDown');
  for (const key of ['ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(month(page, 'June 2021')).toBeFocused();

  await page.getByRole('searchbox').fill('tram');
  await expect(button(page, /2 September 2023, 1 entry, 1 match/)).toBeVisible();
  await goTo(page, 'Search');
  await search(page, 'marmalade');
  await button(page, 'Show in calendar').click();
  await expectScreen(page, 'Calendar');
  await expect(page.getByRole('searchbox')).toHaveValue('marmalade');
  await expect(page.getByText('2 matches on 2 days.')).toBeVisible();
  await expect(button(page, 'March 2022: 1 match')).toBeVisible();
  await expect(listed(page)).toContainText(['The last jar']);
  expect(await page.evaluate(() => location.href + JSON.stringify(history.state))).not.toContain('marmalade');

  await button(page, /, 5 June 2023/).click();
  await button(page, 'Write about this day').click();
  await expect(page.getByRole('button', { name: /Change the date/ })).toContainText('5 June 2023');
});

test.describe('in the United States', () => {
  test.use({ locale: 'en-US', timezoneId: 'America/Los_Angeles' });

  test('the week starts on Sunday, and vague dates find a place', async ({ page }) => {
    await importRows(page, [
      { date: '1666-09-12T00:30', text: 'A great fire.' },
      { date: '1666-09', text: 'Ashes, some day that month.' },
      { date: null, text: 'Who knows when.' },
    ]);
    await goTo(page, 'Calendar');
    await expect(page.locator('thead th').first()).toHaveText('Sun');
    const firstColumn = page.locator('tbody td:first-child');
    await expect(
      firstColumn.getByRole('button', { name: 'Sunday, September 12, 1666, 1 entry' }),
    ).toBeVisible();
    await expect(listed(page)).toContainText(['A great fire.', 'Ashes']);
    await expect(page.getByText('also has 1 entry with no month')).toBeVisible();
  });
});
