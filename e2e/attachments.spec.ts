import { mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { pdfOf } from '../src/engine/features/files/testing/pdfs.ts';
import { fixture, printOf, scanOf } from '../src/engine/features/files/testing/pictures.ts';
import { answerPickerWith } from '../tools/folder-handle.ts';
import { expectAccessible } from './support/accessible.ts';
import { goTo, search, waitForIndexing } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const LEASE = pdfOf([
  { lines: Array(9).fill('This agreement is made between the landlord and the tenant.') },
  {
    lines: [
      'Animals',
      '',
      '',
      'The tenant shall keep no ferrets on the premises, and shall not feed',
      'the pigeons from any window or balcony.',
    ],
    japanese: '東京の切符',
  },
  { scan: scanOf(['Inventory of the kitchen', 'One copper colander and a kettle']) },
]);

async function attach(page: Page, text: string, files: Record<string, Buffer>) {
  await goTo(page, 'Write');
  await page.getByRole('textbox', { name: 'Entry text' }).fill(text);
  const typeOf = (name: string) => (name.endsWith('.pdf') ? 'application/pdf' : 'image/jpeg');
  const chosen = Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: typeOf(name) }));
  await page.locator('input[type=file]').first().setInputFiles(chosen);
  await expect(page.getByRole('button', { name: /^Remove / })).toHaveCount(chosen.length);
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
}

test('finds a word that is only in a PDF, a scan or a picture, offline, and opens it there', async ({
  page,
  context,
}) => {
  const fetched: string[] = [];
  context.on(
    'request',
    (request) => /tesseract|models\/pictures/.test(request.url()) && fetched.push(request.url()),
  );
  await page.goto('./');
  await expect(page.getByText('Ready offline').first()).toBeVisible();
  await context.setOffline(true);
  await attach(page, 'Sorted the paperwork.', { 'bank.pdf': fixture('password.pdf'), 'lease.pdf': LEASE });
  await expect(page.getByText('It is protected by a password.')).toBeVisible();
  const first = (await search(page, '切符')).first();
  await expect(first).toContainText('From lease.pdf, page 2');
  await search(page, 'ferrets');
  await expect(first.locator('mark')).toHaveText('ferrets');
  await first.getByRole('link').click();

  const viewer = page.getByRole('dialog', { name: 'lease.pdf' });
  await expect(viewer.getByRole('img', { name: 'Page 2' })).toBeVisible();
  await expect(viewer.locator('[data-highlight]').first()).toBeVisible();
  await expectAccessible(page);
  await viewer.getByRole('button', { name: 'Next page' }).click();
  await expect(viewer.getByRole('img', { name: 'Page 3' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByText('Sorted the paperwork.')).toBeVisible();
  expect(fetched).toEqual([]);

  await context.setOffline(false);
  await page.getByRole('button', { name: 'Switch on Words in pictures' }).click();
  await search(page, 'colander');
  await expect(first).toContainText('Read by machine from lease.pdf, page 3');

  await context.setOffline(true);
  await context.route(/tesseract|models\/pictures/, (route) => route.abort());
  await page.reload();
  const notice = ['Die Fähre nach Föhr fällt heute leider aus', 'Wir bitten unsere Gäste um Verständnis'];
  await attach(page, 'A day by the sea.', {
    'IMG_1.jpg': printOf(['Lighthouse tickets for two adults'], { degrees: 4, shade: 0.4 }).toBuffer(
      'image/jpeg',
    ),
    'IMG_2.jpg': fixture('cat.jpg'),
    'IMG_3.jpg': printOf(notice).toBuffer('image/jpeg'),
    'torn.jpg': fixture('cat.jpg').subarray(0, 12),
  });
  await search(page, 'Verständnis');
  await expect(first).toContainText(notice[0]);
  await waitForIndexing(page);
  await search(page, 'lighthouse');
  await expect(first).toContainText('Read by machine from IMG_1.jpg');
  await first.getByRole('link').click();
  await expect(page.getByRole('dialog', { name: 'IMG_1.jpg' }).locator('mark')).toHaveText(
    'Lighthouse tickets for two adults',
  );
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'IMG_2.jpg' }).click();
  await expect(page.getByRole('dialog', { name: 'IMG_2.jpg' })).toHaveText(/^IMG_2\.jpg\s*Download$/);
  await page.keyboard.press('Escape');
  await goTo(page, 'Settings');
  await expect(page.getByRole('switch', { name: 'Words in pictures', exact: true })).toBeChecked();
});

test('reads the loose PDFs and pictures of a linked folder', async ({ profile }, info) => {
  mkdirSync(info.outputPath('Papers'));
  writeFileSync(info.outputPath('Papers', 'lease.pdf'), LEASE);
  writeFileSync(
    info.outputPath('Papers', 'IMG_1.png'),
    printOf(['Lighthouse tickets']).toBuffer('image/png'),
  );
  const context = await profile.launch({ serviceWorkers: 'block' });
  await context.route('**/models/text/manifest.json', (route) => route.abort());
  const page = await context.newPage();
  await page.goto('./');
  await answerPickerWith(page, info.outputPath('Papers'));
  await page.getByRole('button', { name: 'Link a folder' }).click();
  await page.getByRole('button', { name: 'Link 2 notes' }).click();
  await expect(page.getByRole('heading', { name: 'Linked 2 notes' })).toBeVisible();
  await expect(await search(page, 'ferrets')).toContainText('From lease.pdf, page 2');
  const results = await search(page, 'lighthouse');
  await page.getByRole('button', { name: 'Switch on Words in pictures' }).click();
  await expect(results).toContainText('Read by machine from IMG_1.png');
});
