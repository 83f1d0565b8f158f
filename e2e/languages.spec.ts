import { refreshPack } from '../tools/model/build.ts';
import { OPTIONAL_PACKS_DIR } from '../tools/model/checkout.ts';
import { goTo, importRows, search, waitForIndexing } from './support/diary.ts';
import { FOREIGN_ENTRIES } from './support/foreign-entries.ts';
import { expect, test } from './support/test.ts';

const PACK_FILE = /models\/languages/;
const SLOWLY = { timeout: 5 * 60_000 };
const ENTRIES = [
  ...FOREIGN_ENTRIES,
  { date: '2023-11-05', text: 'The dentist pulled out a back tooth, and I lived on soup for two days.' },
];

test('offers Other languages for a diary that has them, and fetches none of it unasked', async ({ page }) => {
  const requested: string[] = [];
  page.context().on('request', (request) => requested.push(request.url()));
  await importRows(page, ENTRIES);
  await goTo(page, 'Search');
  await expect(page.getByText(/^Entries in German and Japanese .* It takes \d+ MB/)).toBeVisible();
  await expect((await search(page, 'der Wagen ist kaputt')).first()).toContainText('Wagen');
  await expect(page.getByRole('button', { name: 'Switch on Other languages' })).toBeVisible();
  expect(requested.filter((url) => PACK_FILE.test(url))).toEqual([]);
});

test('Other languages finds entries across languages, offline too', async ({ page, context }) => {
  test.skip(
    !(await refreshPack('languages', OPTIONAL_PACKS_DIR)),
    'Run `npm run build -- --packs languages` first.',
  );
  await importRows(page, ENTRIES);
  await goTo(page, 'Search');
  await expect(page.getByText('Ready offline').first()).toBeVisible();
  await page.getByRole('button', { name: 'Switch on Other languages' }).click();
  await goTo(page, 'Settings');
  await expect(page.getByRole('region', { name: 'More models' })).toContainText('It is kept on this', SLOWLY);
  await waitForIndexing(page);

  await context.setOffline(true);
  await context.route(PACK_FILE, (route) => route.abort());
  await page.reload();
  await expect(page.getByRole('switch', { name: 'Other languages', exact: true })).toBeChecked();
  await expect((await search(page, 'picking mushrooms')).first()).toContainText('Pfifferlinge');
  await expect(page.getByText('These are the nearest in meaning.')).toBeVisible();
  await expect((await search(page, 'als mir ein Zahn gezogen wurde')).first()).toContainText('dentist');
  await expect((await search(page, 'cherry blossom')).first()).toContainText('桜');
});
