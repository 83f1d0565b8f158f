import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expectScreen } from '../tools/stress/steps.ts';
import { goTo, importRows, search, withoutModel } from './support/diary.ts';
import { importSmallDiary } from './support/small-diary.ts';
import { reloadOnceViewHas } from './support/stored-data.ts';
import { expect, test } from './support/test.ts';

const DAY_MS = 86_400_000;

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const rows = (page: Page) => page.locator('main [data-entry-link]');
const rail = (page: Page) => page.getByRole('slider', { name: 'Year and month' });

async function filterBy(page: Page, filter: string, typed: string) {
  await button(page, filter).click();
  await page.keyboard.type(typed);
  await page.keyboard.press('Enter');
}

test.beforeEach(({ context }) => withoutModel(context));

test('filters narrow the timeline, survive a reload and are shared with search', async ({ page }) => {
  await goTo(page, 'Timeline');
  await expect(page.getByRole('link', { name: 'Import a diary' })).toBeVisible();
  await importSmallDiary(page);
  await goTo(page, 'Timeline');
  await expect(rows(page)).toHaveCount(8);
  await expect(page.getByRole('link', { name: /25 June 2023/ })).toHaveAccessibleDescription(
    /Noor Picnic on Sunday/,
  );
  await expect(page.getByText('4 messages')).toBeVisible();
  await expect(page.getByText('اليوم')).toHaveCSS('direction', 'rtl');

  await button(page, 'With photos').click();
  await expect(rows(page)).toHaveCount(1);
  await expect(rows(page)).toHaveAccessibleDescription(/by tram/);
  await expect(page.locator('main canvas')).toBeVisible();
  await button(page, 'Starred').click();
  await button(page, 'Show everything').click();
  for (const [filter, typed, count] of [
    ['Journal', 'home', 6],
    ['Tag', 'kit', 2],
  ] as const) {
    await filterBy(page, filter, typed);
    await expect(rows(page)).toHaveCount(count);
  }
  await button(page, 'Clear filters').click();
  await filterBy(page, 'Person', 'pri');
  await filterBy(page, 'Place', 'york');
  await expect(rows(page)).toHaveCount(1);
  await expect(rows(page)).toHaveAccessibleDescription(/Walked the walls/);
  await button(page, 'Remove the place filter').click();
  await button(page, 'Person: Priya').click();
  await page.getByRole('option', { name: 'William' }).click();

  await expect(await search(page, 'marmalade')).toContainText(['The last jar']);
  await page.goBack();
  await reloadOnceViewHas(page, 'william');
  await expect(button(page, 'Person: William')).toBeVisible();
  await expect(rows(page)).toHaveCount(3);
  const remembered = await page.evaluate(() =>
    JSON.stringify([location.href, history.state, Object.entries(sessionStorage)]),
  );
  expect(remembered).not.toMatch(/William|Priya/);
});

test('several entries can be tagged, exported and deleted, and each step undone', async ({ page }) => {
  await importSmallDiary(page);
  await goTo(page, 'Timeline');
  await button(page, 'Select').click();
  await rows(page).nth(1).click();
  await rows(page)
    .nth(3)
    .click({ modifiers: ['Shift'] });
  await expect(page.getByText('6 selected')).toBeVisible();

  await button(page, 'Export').click();
  const downloading = page.waitForEvent('download');
  await button(page, 'Export as CSV').click();
  const exported = await readFile(await (await downloading).path(), 'utf8');
  expect(exported).toMatch(/It was not/);
  expect(exported).not.toMatch(/tram|Swam/);
  await page.keyboard.press('Escape');

  await page.keyboard.press('t');
  await page.getByRole('textbox', { name: 'Tag' }).fill('summer');
  await page.keyboard.press('Enter');
  await expect(page.getByText('#summer')).toHaveCount(3);
  await button(page, 'Undo').click();
  await expect(page.getByText('#summer')).toHaveCount(0);

  for (const key of ['Home', 's', 'j', 'Space', 'j', 'Space', 'Delete']) await page.keyboard.press(key);
  await expect(page.getByText('Moved 5 entries to the trash.')).toBeVisible();
  await expect(rows(page)).toHaveCount(6);
  await expect(rail(page)).toHaveAttribute('aria-valuetext', 'June 2023');
  await page.keyboard.press('u');
  await expect(rows(page)).toHaveCount(8);

  await filterBy(page, 'Tag', 'kitchen');
  await expect(rows(page)).toHaveCount(2);
  await button(page, 'Select').click();
  await button(page, 'Select all 2').click();
  await button(page, 'Delete').click();
  await button(page, 'Show everything').click();
  await expect(rows(page)).toHaveCount(6);
});

test('a diary too long for one page scrolls end to end, and keeps its place', async ({ page }) => {
  const days = Array.from({ length: 12_000 }, (_, day) => ({
    date: new Date(Date.UTC(1990, 0, 1) + day * DAY_MS).toISOString().slice(0, 10),
    text: `day ${day}`,
  }));
  await importRows(page, days);
  await goTo(page, 'Timeline');
  await expect(page.getByText('day 11999')).toBeInViewport();
  expect(await rows(page).count()).toBeLessThan(30);

  await page.keyboard.press('End');
  await expect(page.getByText('day 0', { exact: true })).toBeInViewport();
  await expect(rail(page)).toHaveAttribute('aria-valuetext', 'January 1990');
  await rail(page).press('PageUp');
  await expect(rail(page)).toHaveAttribute('aria-valuetext', 'December 1991');
  await rail(page).press('ArrowDown');
  await expect(rail(page)).toHaveAttribute('aria-valuetext', 'November 1991');
  const inView = page.getByRole('link', { name: / 29 November 1991/ });
  await inView.click();
  await expectScreen(page, 'Entry');
  await expect(page).toHaveURL(/entry/);
  await page.goBack();
  await expect(inView).toBeInViewport();
  await page.reload();
  await expect(inView).toBeInViewport();

  await rail(page).getByText('2022').click();
  await expect(page.getByText('day 11999')).toBeInViewport();
  // The first stretch ends in 1996; the wheel must carry on past it.
  await page.mouse.move(600, 400);
  await expect(async () => {
    await page.mouse.wheel(0, 2_000_000);
    await expect(rail(page)).toHaveAttribute('aria-valuetext', 'January 1990', { timeout: 1000 });
  }).toPass();

  const box = (await rail(page).boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  await page.mouse.move(box.x + 10, box.y + box.height - 5);
  await page.mouse.down();
  await page.mouse.move(box.x + 10, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
  await expect(rail(page)).toHaveAttribute('aria-valuetext', /(May|June|July) 2006/);
});

test('while selecting, the last row is covered by neither the month heading nor the bar', async ({
  page,
}) => {
  const days = Array.from({ length: 12 }, (_, day) => ({ date: `2021-03-${day + 10}`, text: 'Rain.' }));
  await importRows(page, [...days, { date: '2020-01-05', text: 'The oldest day.' }]);
  await goTo(page, 'Timeline');
  await button(page, 'Select').click();
  const [heading, bar] = [
    button(page, 'Done').locator('..'),
    page.getByRole('group', { name: 'Selected entries' }),
  ];
  await expect(bar).toBeVisible();
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  const last = page.getByText('The oldest day.');
  await expect(last).toBeVisible();
  const [above, text, below] = await Promise.all([heading, last, bar].map((each) => each.boundingBox()));
  expect(text!.y).toBeGreaterThan(above!.y + above!.height);
  expect(text!.y + text!.height).toBeLessThan(below!.y);
});
