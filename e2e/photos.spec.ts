import type { Page } from '@playwright/test';
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { expectAccessible } from './support/accessible.ts';
import { goTo, importFile, withoutModel } from './support/diary.ts';
import { photoFile } from './support/media.ts';
import { expect, test } from './support/test.ts';

const MONTHS = 12;

/** A Day One export with five photos in each month from January 2020, and two entries without any. */
async function album(page: Page) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level: 0 });
  const { buffer } = await photoFile(page);
  const entry = (date: Date, text: string, photos: object[] = []) => ({
    uuid: date.toISOString(),
    creationDate: date,
    timeZone: 'UTC',
    text,
    photos,
  });
  const entries = [
    entry(new Date('2022-02-02'), 'Rain.'),
    entry(new Date('2022-02-01'), 'A long day. '.repeat(30)),
  ];
  for (let month = 0; month < MONTHS; month++) {
    const names = [1, 2, 3, 4, 5].map((at) => `m${month}p${at}`);
    for (const name of names)
      await zip.add(`photos/${name}.jpeg`, new Uint8ArrayReader(new Uint8Array(buffer)));
    const text = [`Walk ${month}`, ...names.map((name) => `![](dayone-moment://${name})`)].join('\n\n');
    const photos = names.map((name) => ({ identifier: name, md5: name, type: 'jpeg' }));
    entries.push(entry(new Date(Date.UTC(2020, month, 10)), text, photos));
  }
  await zip.add('Walks.json', new TextReader(JSON.stringify({ metadata: { version: '1.0' }, entries })));
  return { name: 'export.zip', mimeType: 'application/zip', buffer: Buffer.from(await zip.close()) };
}

test('photos form a wall that keys can walk, and a collage in their entry', async ({ page, context }) => {
  await withoutModel(context);
  await importFile(page, await album(page));
  await goTo(page, 'Timeline');
  const heightOn = async (day: RegExp) => (await page.getByRole('link', { name: day }).boundingBox())!.height;
  expect(await heightOn(/ 2 February/)).toBeLessThan(0.7 * (await heightOn(/ 1 February/)));

  await page.getByRole('radio', { name: 'Photos' }).check();
  await expect(page.getByText('60 photos')).toBeVisible();
  const tiles = page.getByRole('group', { name: 'Photo wall' }).getByRole('link');
  await expect(tiles.first().locator('canvas')).toBeVisible();
  expect(await tiles.count()).toBeLessThan(50);
  await expectAccessible(page);

  await tiles.first().focus();
  await page.keyboard.press('ArrowRight');
  await expect(page.locator(':focus')).toHaveAccessibleName(/December 2020, m11p2/);
  const tile = page.getByRole('link', { name: /March 2020, m2p2/ });
  await expect(async () => {
    await page.keyboard.press('ArrowDown');
    await expect(page.locator(':focus')).toHaveAccessibleName(/March 2020/, { timeout: 1 });
  }).toPass({ intervals: [50] });
  await tile.press('Enter');

  const photos = page.getByRole('main').getByRole('img', { name: /^m2p/ });
  await expect(photos).toHaveCount(5);
  const tops = await photos.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().top));
  expect(tops.map((top) => tops.indexOf(top))).toEqual([0, 0, 2, 2, 2]);
  await page.goBack();
  await expect(tile).toBeInViewport();
});
