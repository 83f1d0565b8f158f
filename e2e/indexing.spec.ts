import { existsSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { importRows, search, waitForIndexing, writeEntry } from './support/diary.ts';
import { logIndexing } from './support/indexing-log.ts';
import { BY_MEANING, SIX_ENTRIES } from './support/six-entries.ts';
import { endWorker, engineWorker } from './support/tabs.ts';
import { expect, test } from './support/test.ts';

const REAL_DIARY = '../shared/data/nursing-sister/memories.jsonl';

const ERRANDS = Array.from({ length: 120 }, (_, at) => ({
  date: `2023-${String((at % 12) + 1).padStart(2, '0')}-${10 + Math.floor(at / 12)}`,
  text: `Office day number ${at}. Answered letters, filed ${at + 3} invoices, and took the late bus home past the depot.`,
}));

async function expectFoundByMeaning(page: Page) {
  await expect((await search(page, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
}

async function indexSixEntries(page: Page) {
  await importRows(page, SIX_ENTRIES);
  await expectFoundByMeaning(page);
  await waitForIndexing(page);
}

function changeIndex(page: Page, change: 'scramble' | 'delete') {
  return page.evaluate(async (how) => {
    const { name } = (await indexedDB.databases()).find((database) => database.name?.includes('index'))!;
    const settled = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    if (how === 'delete') return settled(indexedDB.deleteDatabase(name!));
    const database = await settled(indexedDB.open(name!));
    const blocks = database.transaction('blocks', 'readwrite').objectStore('blocks');
    for (const key of await settled(blocks.getAllKeys()))
      await settled(blocks.put(new Uint8Array(40).fill(7), key));
    database.close();
  }, change);
}

// An entry is embedded with today's date, which moves its score by up to 2 over a year. The queries for
// written entries lead by 3.5 or more; a vague one such as "stargazing" leads by almost nothing on some days.

test('indexing can be paused, goes on after the tab is closed, and embeds nothing twice', async ({
  context,
}) => {
  const first = await context.newPage();
  await importRows(first, [...SIX_ENTRIES, ...ERRANDS]);
  await first.getByRole('button', { name: 'Pause indexing' }).click();
  await expect(first.getByText('Indexing is paused')).toBeVisible();
  await expect((await search(first, 'toffee')).first()).toContainText('Fireworks over the park');
  await first.close();

  const page = await context.newPage();
  const phases = await logIndexing(page);
  await page.goto('./');
  await page.getByRole('button', { name: 'Resume indexing' }).click();
  await waitForIndexing(page);
  await writeEntry(page, 'Burnt the marmalade and set off the smoke alarm.');
  await expect((await search(page, 'fire detector beeping')).first()).toContainText('Burnt the marmalade');
  await waitForIndexing(page);
  expect(await phases()).toContain('embedding');

  await page.reload();
  await expect((await search(page, 'fire detector beeping')).first()).toContainText('Burnt the marmalade');
  await expectFoundByMeaning(page);
  expect(await phases()).not.toContain('embedding');
});

test('one tab indexes for all, and another takes over when it closes', async ({ context, page }) => {
  await indexSixEntries(page);
  const second = await context.newPage();
  await writeEntry(second, 'Burnt the marmalade and set off the smoke alarm.');
  await expect((await search(second, 'fire detector beeping')).first()).toContainText('Burnt the marmalade');
  const { held, pending } = await second.evaluate(() => navigator.locks.query());
  const indexers = (locks: LockInfo[] = []) =>
    locks.filter(({ name }) => name === 'whenabouts-indexer').length;
  expect([indexers(held), indexers(pending)]).toEqual([1, 1]);

  await page.close();
  await writeEntry(second, 'Sat up late with the telescope and saw the rings of Saturn.');
  await expect((await search(second, 'astronomy, looking at a planet')).first()).toContainText(
    'rings of Saturn',
  );
});

test('a dead engine restarts, and a damaged or missing index rebuilds itself', async ({ page }) => {
  const phases = await logIndexing(page);
  await indexSixEntries(page);
  await Promise.all([page.waitForEvent('worker'), endWorker(engineWorker(page))]);
  await writeEntry(page, 'Written after the engine died.');
  await expectFoundByMeaning(page);

  for (const change of ['scramble', 'delete'] as const) {
    // A file of the same origin, where no engine is running.
    await page.goto('icons/icon-192.png');
    await changeIndex(page, change);
    await page.goto('./');
    await expectFoundByMeaning(page);
    await waitForIndexing(page);
    expect(await phases()).toContain('embedding');
  }
});

test('a winter of a real diary is imported, indexed and found from a half-remembered description', async ({
  page,
}) => {
  test.skip(!existsSync(REAL_DIARY), `Skipped: ${REAL_DIARY} is not here.`);
  const entries = readFileSync(REAL_DIARY, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  await importRows(
    page,
    entries.filter(({ date }) => /^1914-12|^1915-01/.test(date)),
  );
  await expect(page.getByRole('progressbar')).toBeVisible();
  await waitForIndexing(page);
  const best = (await search(page, 'the brass gift box from a princess')).first();
  await expect(best).toContainText('26 December 1914');
  await expect(best.locator('mark').first()).toBeVisible();
});
