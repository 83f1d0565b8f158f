import type { Page } from '@playwright/test';
import { expectScreen } from '../tools/stress/steps.ts';
import { expectAccessible } from './support/accessible.ts';
import { importRows, search, waitForIndexing, withoutModel } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const ROWS = [
  { date: '2021-03-06', text: 'Tom drove up and we fixed the shed roof together.' },
  { date: '2021-06-19', text: 'I went skating with Tom. Fell over twice.' },
  { date: '2022-02-12', text: 'I went skating on the reservoir.' },
  { date: '2022-03-01', text: 'We are going to go skating next week.' },
  { date: '2023-05-08', text: 'Slept badly. I took the tortoise to the vet yesterday.' },
  { date: '2023-09-14', text: 'Picked up the car. The new clutch cost £640, which hurt.' },
  { date: '2020-03-01', text: 'Rain again, stayed in.' },
];

const answerIn = (page: Page) => page.getByRole('region', { name: 'Answer', exact: true });

test('questions are answered in the diary’s words, or not at all', async ({ page }) => {
  await importRows(page, ROWS);
  await waitForIndexing(page);
  const answer = answerIn(page);

  await search(page, 'how much did the new clutch cost');
  await expect(answer.locator('mark')).toContainText('640');
  await expect(answer).toContainText('The new clutch cost £640, which hurt.');

  await search(page, 'how many times did I go skating');
  await expect(answer).toContainText('At least 2 times');
  await answer
    .getByRole('listitem')
    .filter({ hasText: 'reservoir' })
    .getByRole('button', { name: /^Strike out/ })
    .click();
  await expect(answer).toContainText('At least once');
  await expectAccessible(page);

  await search(page, 'when did I go paragliding');
  await expect(page.getByText('Your diary doesn’t say')).toBeVisible();
  await expect(answer).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Switch on Careful reading' })).toBeVisible();

  await search(page, 'a barbecue with Tom');
  await expect(page.getByText('Nothing about barbecue. 2 entries mention Tom.')).toBeVisible();
  await expect(page.getByText('No good match')).toBeVisible();

  await search(page, 'when did I take the tortoise to the vet');
  await expect(answer).toContainText(/Sunday,? (7 May|May 7),? 2023/);
  await answer.getByRole('link').click();
  await expectScreen(page, 'Entry');
  await expect(page).toHaveURL(/\/entry\/\w+\?from=\d+&to=\d+/);
  await expect(page.locator('mark')).toContainText('vet yesterday');
});

test.describe('while the reader is on its way', () => {
  test.use({ serviceWorkers: 'block' });

  test('results show and nothing is called good, and its answer moves no result from under the pointer', async ({
    context,
    page,
  }) => {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await context.route(/\/models\/reader-\w+\.bin$/, (route) => released.then(() => route.continue()));
    await importRows(page, ROWS);
    await waitForIndexing(page);

    await page.getByRole('link', { name: 'Search', exact: true }).click();
    await page.getByRole('searchbox').fill('when did I take the tortoise to the vet');
    await expect(page.getByRole('article')).toHaveCount(ROWS.length);
    await expect(page.getByText('Checking…')).toBeVisible();
    await expect(page.getByText(/good match/)).toHaveCount(0);

    const second = page.getByRole('article').nth(1);
    const [text, box] = [await second.innerText(), await second.boundingBox()];
    await page.mouse.move(box.x + 20, box.y + 10);
    await page.mouse.move(box.x + 40, box.y + 20, { steps: 4 });
    release();
    await expect(answerIn(page)).toContainText('2023');
    await expect(page.getByText('1 good match')).toBeAttached();
    expect(await second.innerText()).toBe(text);
    await expect.poll(async () => Math.abs((await second.boundingBox()).y - box.y)).toBeLessThan(2);
  });
});

test('without a reader the results stand, and nothing is answered', async ({ context, page }) => {
  await withoutModel(context);
  await importRows(page, ROWS);
  await expect((await search(page, 'when did I take the tortoise to the vet')).first()).toContainText(
    'tortoise',
  );
  await expect(answerIn(page)).toHaveCount(0);
  await expect(page.getByText('Your diary doesn’t say')).toHaveCount(0);

  await page.getByRole('button', { name: 'Filters', exact: true }).click();
  await page.getByRole('button', { name: 'Starred', exact: true }).click();
  await expect(page.getByText('This search is narrowed to starred entries.')).toBeVisible();
  await page.getByRole('button', { name: 'Filters', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Starred', exact: true })).toHaveCount(0);
});
