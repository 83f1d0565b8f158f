import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessible.ts';
import { goTo, importRows, search, withoutModel } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const ROWS = [
  { date: '2021-03-06', text: 'Tom drove up and we fixed the shed roof together.' },
  { date: '2021-04-12', text: 'Lunch with my boss Marta, who paid.' },
  { date: '2021-05-01', text: 'Chatted with Maureen from next door about slugs.' },
  { date: '2021-06-19', text: 'Went skating with Tom. Fell over twice.' },
  { date: '2022-01-15', text: 'Watched the skating on television.' },
  { date: '2022-02-12', text: 'Went skating on the reservoir.' },
  { date: '2023-05-08', text: 'Slept badly. Took the tortoise to the vet yesterday.' },
  ...Array.from({ length: 9 }, (_, day) => ({ date: `2020-03-0${day + 1}`, text: 'Rain again, stayed in.' })),
];

const section = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

test.beforeEach(async ({ context, page }) => {
  await withoutModel(context);
  await importRows(page, ROWS);
});

test('a failed search becomes a question, a fact, and then a search that succeeds', async ({ page }) => {
  await goTo(page, 'Teach');
  await page.getByRole('button', { name: 'Keep a log' }).click();

  await search(page, 'my brother');
  await expect(page.getByText(/^Nothing matches/)).toBeVisible();
  await page.getByRole('link', { name: 'Teach it' }).click();

  const question = section(page, 'One question');
  await expect(question.getByText('Who is “my brother”?')).toBeVisible();
  await question.getByLabel('It means').fill('my brother');
  await question.getByRole('button', { name: 'Approve' }).click();
  await expect(question.getByRole('alert')).toContainText('circular');

  await question.getByLabel('It means').fill('Tom');
  await question.getByRole('button', { name: 'What would it change?' }).click();
  await expect(question).toContainText('has no good match now, and would have 2 good matches');
  await expectAccessible(page);
  await question.getByRole('button', { name: 'Approve' }).click();
  await expect(section(page, 'Facts')).toContainText('“my brother” means Tom');

  const results = await search(page, 'my brother');
  await expect(page.getByRole('button', { name: 'Remove my brother: Tom' })).toBeVisible();
  await expect(page.getByText(/^Nothing matches/)).toHaveCount(0);
  const chosen = results.filter({ hasText: 'shed roof' }).getByRole('button', { name: 'This is the one' });
  await chosen.click();
  await expect(chosen).toHaveAttribute('aria-pressed', 'true');

  await goTo(page, 'Teach');
  await page.reload();
  await expect(section(page, 'Private tests')).toContainText('1 of 1 test succeeding');
  await section(page, 'Facts').getByRole('button', { name: 'Withdraw' }).click();
  await expect(section(page, 'Private tests')).toContainText('0 of 1 test succeeding');

  const log = section(page, 'Log');
  await expect(log).toContainText('Approved: “my brother” means Tom');
  const downloading = page.waitForEvent('download');
  await log.getByRole('button', { name: 'Export the log' }).click();
  const { events } = JSON.parse(await readFile(await (await downloading).path(), 'utf8'));
  expect(events[0]).toMatchObject({ type: 'search', query: 'my brother' });
  await log.getByRole('button', { name: 'Clear the log' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Clear the log' }).click();
  await expect(log).toContainText('The log is empty.');
});

test('proposals wait for approval, stay rejected, and come up for review', async ({ page }) => {
  await goTo(page, 'Teach');
  const proposals = section(page, 'Proposals').getByRole('listitem');
  await proposals.filter({ hasText: '“my neighbour”' }).getByRole('button', { name: 'Reject' }).click();
  await proposals.filter({ hasText: '“my boss”' }).getByRole('button', { name: 'Approve' }).dblclick();
  await expect(section(page, 'Facts')).toContainText('“my boss” means Marta');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.reload();
  await expect(section(page, 'Proposals')).toContainText('Nothing to propose');

  await page.getByRole('button', { name: 'Teach a fact' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('When I search for').fill('my boss');
  await dialog.getByLabel('It means').fill('Tom');
  await dialog.getByRole('button', { name: 'Approve' }).click();
  await expect(dialog.getByRole('alert')).toContainText('“my boss” already means Marta');
  await dialog.getByRole('button', { name: 'Close' }).click();

  await page.getByText('Where it came from').click();
  await section(page, 'Facts')
    .getByRole('link', { name: /Lunch with my boss/ })
    .click();
  await page.getByRole('link', { name: 'Edit' }).click();
  await page.getByRole('textbox', { name: 'Entry text' }).fill('Lunch with Marta.');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await goTo(page, 'Teach');
  await expect(section(page, 'To review')).toContainText('has been changed');

  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Still true' }).click();
  await expect(section(page, 'To review')).toHaveCount(0);
});
