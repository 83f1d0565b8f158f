import type { Page } from '@playwright/test';
import { CAN_BUILD_HEADER } from '../src/models/manifest.ts';
import { refreshPack } from '../tools/model/build.ts';
import { OPTIONAL_PACKS_DIR } from '../tools/model/checkout.ts';
import { goTo, importRows, waitForIndexing } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const MANIFEST = '**/models/careful/manifest.json';
const CAREFUL_FILE = /models\/(careful|judge|finder)/;
const SLOWLY = { timeout: 5 * 60_000 };

const section = (page: Page) => page.getByRole('region', { name: 'More models' });
const toggle = (page: Page) => page.getByRole('switch', { name: 'Careful reading', exact: true });

test.describe('with a server that lacks the pack', () => {
  test.use({ serviceWorkers: 'block' });

  test('asks for none of it until it is switched on, and then says how to get it', async ({
    page,
    context,
  }) => {
    const requested: string[] = [];
    await context.route(CAREFUL_FILE, (route) => {
      requested.push(route.request().url());
      return route.fulfill({ status: 404 });
    });
    await goTo(page, 'Settings');
    await expect(page.getByText('Running on the processor')).toBeVisible();
    await expect(section(page)).toContainText(/It takes \d+ MB/);
    expect(requested).toEqual([]);
    await toggle(page).check();
    await expect(section(page)).toContainText('npm run build -- --packs careful');

    await context.route(MANIFEST, (route) =>
      route.fulfill({ status: 404, headers: { [CAN_BUILD_HEADER]: 'yes' } }),
    );
    await context.route('**/careful/build', (route) =>
      route.fulfill({ body: '{"problem":"The disk is full."}\n' }),
    );
    await section(page).getByRole('button', { name: 'Try again' }).click();
    await expect(section(page)).toContainText('The disk is full.');
    await toggle(page).uncheck();
    await expect(section(page)).not.toContainText('could not be loaded');
  });
});

test('Careful reading answers offline, and switching it off frees its files', async ({ page, context }) => {
  test.skip(
    !(await refreshPack('careful', OPTIONAL_PACKS_DIR)),
    'Run `npm run build -- --packs careful` first.',
  );
  const kept = () =>
    page.evaluate(async () => (await (await caches.open('whenabouts-model-1')).keys()).map(({ url }) => url));
  await importRows(page, [
    { date: '2022-01-08', text: 'Bought a second-hand bicycle for £85 and rode it home.' },
    { date: '2022-01-09', text: 'Rain all day, so I mended the curtains.' },
  ]);
  await waitForIndexing(page);
  await goTo(page, 'Settings');
  await expect(page.getByText('Ready offline').first()).toBeVisible();
  const before = await kept();
  await toggle(page).check();
  await expect(section(page)).toContainText('It is kept on this device', SLOWLY);

  await context.setOffline(true);
  await context.route(CAREFUL_FILE, (route) => route.abort());
  await page.reload();
  await expect(toggle(page)).toBeChecked();
  await goTo(page, 'Search');
  await page.getByRole('searchbox').fill('How much did I pay for the bicycle?');
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('£85', SLOWLY);
  expect(page.workers().filter((worker) => worker.url().includes('careful-worker'))).toHaveLength(1);

  await goTo(page, 'Settings');
  await expect(section(page)).toContainText('It is kept on this device');
  await toggle(page).uncheck();
  await expect.poll(kept).toEqual(expect.not.arrayContaining([expect.stringMatching(CAREFUL_FILE)]));
  expect((await kept()).toSorted()).toEqual(before.toSorted());
});
