import type { Page } from '@playwright/test';
import { expectScreen } from '../tools/stress/steps.ts';
import { goTo, importRows, search, withoutModel, writeEntry } from './support/diary.ts';
import { SIX_ENTRIES } from './support/six-entries.ts';
import { holdWrites } from './support/stored-data.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const heading = (page: Page) => page.getByRole('heading', { level: 1 });

async function openResult(page: Page, query: string) {
  await (await search(page, query)).filter({ hasText: query }).first().getByRole('link').click();
  await page.getByRole('link', { name: 'Edit' }).waitFor();
}

test.beforeEach(({ context }) => withoutModel(context));

test('an entry has an address and neighbours; deleting can be undone until the trash is emptied', async ({
  page,
}) => {
  await importRows(page, SIX_ENTRIES);
  await openResult(page, 'toffee');
  await page.reload();
  await expect(heading(page)).toContainText('5 November 2021');
  await expect(page).toHaveTitle('Entry · Whenabouts');
  await page.getByRole('link', { name: /Before: 17 Jul 2021/ }).click();
  await page.getByRole('link', { name: /After: 5 Nov 2021/ }).waitFor();
  await page.keyboard.press(']');
  await expect(heading(page)).toContainText('5 November 2021');
  const address = page.url();

  await button(page, 'Delete').click();
  await expect(heading(page)).toContainText('17 July 2021');
  await expect(page.getByRole('link', { name: /After: 20 Jan 2022/ })).toBeVisible();
  await page.keyboard.press('u');
  await page.getByRole('link', { name: /After: 5 Nov 2021/ }).click();
  await expect(heading(page)).toContainText('5 November 2021');
  await page.keyboard.press('#');
  await expect(heading(page)).toContainText('17 July 2021');
  await button(page, 'Delete').click();
  await expect(button(page, 'Undo')).toHaveCount(2);
  await expect(page).toHaveURL((url) => url.href.startsWith(address));

  await goTo(page, 'Trash');
  const trashed = page.getByRole('main').getByRole('listitem');
  await expect(trashed).toHaveText([/Paddled/, /Fireworks/]);
  await trashed.first().getByRole('button', { name: 'Restore' }).click();
  await button(page, 'Empty the trash').click();
  await page.keyboard.press('Escape');
  await expect(trashed).toHaveText([/Fireworks/]);
  await trashed.getByRole('link').click();
  await expect(page.getByText('This entry is in the trash.')).toBeVisible();

  await page.goBack();
  await button(page, 'Empty the trash').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Empty the trash' }).click();
  await expect(page.getByText('The trash is empty')).toBeVisible();
  await page.goto(address);
  await expect(page.getByText('This entry is not in your diary')).toBeVisible();
  await expect((await search(page, 'Paddled')).first()).toContainText('Paddled');
});

test('a slow deletion does not pull the user back from the screen they went on to', async ({ page }) => {
  await importRows(page, SIX_ENTRIES);
  await openResult(page, 'toffee');
  const release = await holdWrites(page);
  await button(page, 'Delete').click();
  await goTo(page, 'Trash');
  await release();
  await button(page, 'Undo').click();
  await expect(page.getByText('The trash is empty')).toBeVisible();
  await expectScreen(page, 'Trash');
});

test('Markdown runs no script and loads no remote image', async ({ page }) => {
  const html = '<img src=x onerror="document.title=1"><script>document.title=2</script>';
  const links = '[bad](javascript:alert(1)) [good](https://example.com/) ![pixel](https://example.com/p.png)';
  await writeEntry(page, `${html}\n\n${links}`);
  await button(page, 'Done').click();

  const main = page.getByRole('main');
  await expect(main.getByText('on the web, so not loaded')).toBeVisible();
  await expect(main).toContainText(html);
  await expect(main.locator('img, script')).toHaveCount(0);
  await expect(main.getByRole('link', { name: 'bad' })).toHaveCount(0);
  await expect(main.getByRole('link', { name: 'good' })).toHaveAttribute('rel', /noreferrer/);
});

test('a found message is marked within its chat’s day', async ({ page }) => {
  const rows = Array.from({ length: 40 }, (_, at) => ({
    date: `2023-06-25T09:${10 + at}`,
    author: at % 2 ? 'Noor' : 'Tomas',
    text: at === 30 ? 'Bring the hammock' : `Message number ${at}`,
  }));
  await importRows(page, rows);
  await openResult(page, 'hammock');

  const messages = page.getByRole('list', { name: 'Messages' }).getByRole('listitem');
  await expect(messages).toHaveCount(40);
  await expect(messages.nth(30)).toHaveAttribute('aria-current', 'true');
  await expect(messages.locator('mark')).toHaveText('Bring the hammock');
  await expect(messages.nth(30)).toBeInViewport();
});

test('an entry of a million characters can be found, read and edited', async ({ page }) => {
  const filler = 'It rained *again* and the day went by much as the last one did.\n\n'.repeat(7700);
  await importRows(page, [{ date: '2020-04-01', text: `${filler}We saw a kingfisher.\n\n${filler}` }]);
  await openResult(page, 'kingfisher');
  await expect(page.locator('mark', { hasText: 'kingfisher' })).toBeInViewport();

  await page.keyboard.press('e');
  await expect(page.getByRole('textbox', { name: 'Entry text' })).toBeFocused();
  await page.keyboard.type('And an otter.');
  await page.keyboard.press('Control+Enter');
  await expect(page).toHaveURL(/\/entry\//);
  await expect(page.getByText('And an otter.')).toBeAttached();
});
