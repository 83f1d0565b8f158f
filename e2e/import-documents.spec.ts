import { join } from 'node:path';
import { docxOf, PICTURE, paragraph } from '../src/formats/testing/documents.ts';
import { PHOTO } from '../src/formats/testing/files.ts';
import { importFile, search, withoutModel } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const CASES = join(import.meta.dirname, '../src/formats/fixtures/cases-2');

test.beforeEach(({ context }) => withoutModel(context));

// The Word reader is a chunk of its own, with another build in the browser than in the unit tests.
test('a Word diary comes in with its picture, and a Telegram chat with its senders', async ({ page }) => {
  const docx = await docxOf(
    ['14 March 1998', 'Collected the puppy.', PICTURE].map((text) => paragraph(text)),
    {
      'word/media/photo.png': PHOTO,
    },
  );
  const buffer = Buffer.from(await docx.arrayBuffer());
  await importFile(page, { name: 'Diary.docx', mimeType: 'application/octet-stream', buffer });
  await (await search(page, 'puppy')).getByRole('link').first().click();
  await expect(page.getByRole('main')).toContainText('14 March 1998');
  await expect(page.getByRole('main').locator('img')).toHaveJSProperty('naturalWidth', 4);

  await importFile(page, join(CASES, 'telegram-single-chat/ChatExport_2024-02-27/result.json'));
  await expect(await search(page, 'key pot')).toContainText('Barnaby');
});
