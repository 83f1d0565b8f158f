import type { Page } from '@playwright/test';
import { goTo, importRows, withoutModel } from './support/diary.ts';
import { importSmallDiary } from './support/small-diary.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const heading = (page: Page) => page.getByRole('heading', { level: 1 });
const names = (page: Page, list: string) => page.getByRole('list', { name: list }).getByRole('link');
const entries = (page: Page) => page.getByRole('region', { name: 'Entries' }).getByRole('listitem');
const figure = (page: Page, label: string) => page.locator(`dt:text-is("${label}") + dd`);

test.beforeEach(async ({ context, page }) => {
  await withoutModel(context);
  await importSmallDiary(page);
});

test('a person has a page, and can be renamed, merged or marked as not a name', async ({ page }) => {
  await goTo(page, 'People');
  await page.getByRole('searchbox').fill('PRI');
  await names(page, 'People').click();
  await expect(figure(page, 'First mention')).toHaveText('10 Jun 2021');
  await expect(figure(page, 'Last mention')).toHaveText('2 Sept 2023');
  await expect(page.getByRole('region', { name: 'Where' }).getByRole('link')).toContainText([
    'Leeds',
    'Lisbon',
    'York',
  ]);
  await expect(entries(page)).toHaveCount(3);
  await button(page, 'Jun 2021: 1 entry').press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(entries(page)).toHaveText([/Walked the walls/]);
  expect(page.url() + (await page.title())).not.toContain('Priya');
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('PRI');
  await page.goForward();

  await page.getByRole('region', { name: 'Often with' }).getByRole('link', { name: 'William' }).click();
  await expect(heading(page)).toHaveText('William');
  await button(page, 'Merge').click();
  await page.getByRole('option', { name: 'Bill' }).click();
  await expect(heading(page)).toHaveText('Bill');
  await expect(figure(page, 'Entries')).toHaveText('4');
  await button(page, 'Undo').click();
  await expect(figure(page, 'Entries')).toHaveText('3');

  await button(page, 'Rename').click();
  await page.keyboard.type('Will Hart');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('Will Hart');
  await page.reload();
  await expect(page.getByText('Also written as William')).toBeVisible();
  await expect(entries(page).first()).toContainText('went home with William');

  await button(page, 'Not a name').click();
  await expect(names(page, 'People').first()).toContainText('Priya');
  await expect(names(page, 'People').filter({ hasText: 'Will' })).toHaveCount(0);
  await page.getByText('Your corrections (2)').click();
  await button(page, 'Take back the change to Will Hart').click();
  await names(page, 'People').filter({ hasText: 'Will Hart' }).click();
  await button(page, 'Open in the timeline').click();
  await expect(button(page, 'Person: Will Hart')).toBeVisible();
  await expect(page.locator('main [data-entry-link]')).toHaveCount(3);

  await page.goto('./people/nobody');
  await expect(page.getByText('No entry names this person')).toBeVisible();
});

test('places with coordinates are on a map that pans and zooms', async ({ page }) => {
  await goTo(page, 'Places');
  const map = page.getByRole('application', { name: 'Map' });
  const york = map.getByRole('link', { name: 'York' });
  const yorkLeft = async () => Math.round((await york.boundingBox())?.x ?? Number.NaN);
  await expect(map.getByRole('link', { name: 'Lisbon' })).toBeVisible();
  const hasLand = () =>
    map.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      return pixels.includes(255) && pixels.includes(0);
    });
  await expect.poll(hasLand).toBe(true);

  await map.getByRole('button', { name: '2 places around Leeds' }).click();
  await expect(york).toBeVisible();
  const left = await yorkLeft();
  await page.keyboard.press('ArrowRight');
  await expect.poll(yorkLeft).toBe(left - 80);
  await map.hover({ position: { x: 100, y: 100 } });
  await page.mouse.down();
  await map.hover({ position: { x: 130, y: 100 } });
  await page.mouse.up();
  await expect.poll(yorkLeft).toBe(left - 50);

  await york.click();
  await expect(heading(page)).toHaveText('York');
  await expect(page.getByRole('region', { name: 'Who with' }).getByRole('link')).toContainText([
    'Priya',
    'William',
  ]);
  await page.goBack();
  await expect(heading(page)).toHaveText('Places');
  await expect.poll(yorkLeft).toBe(left - 50);

  await map.hover();
  await map.focus();
  await page.mouse.wheel(0, 2000);
  await expect(york).toHaveCount(0);
  await button(page, 'Reset the view').click();
  await expect(map.getByRole('link', { name: 'Lisbon' })).toBeVisible();
});

test('a town that is only named gets a pin that says so, unless it could be another', async ({ page }) => {
  const rows = ['Copenhagen', 'Springfield'].map((place) => ({
    date: '2020-05-01',
    text: 'Arrived.',
    place,
  }));
  await importRows(page, rows);
  await goTo(page, 'Places');
  const map = page.getByRole('application', { name: 'Map' });
  await expect(map.getByRole('link', { name: 'Lisbon' })).not.toContainText('placed by name');
  await map.getByRole('link', { name: /Copenhagen.*placed by name/ }).click();
  await expect(page.getByText('Placed by its name alone (Denmark)')).toBeVisible();
  await page.goBack();
  await names(page, 'Places').filter({ hasText: 'Springfield' }).click();
  await expect(heading(page)).toHaveText('Springfield');
  await expect(map).toHaveCount(0);
});
