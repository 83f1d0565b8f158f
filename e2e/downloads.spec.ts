import { randomBytes } from 'node:crypto';
import type { Page } from '@playwright/test';
import { IN_MEMORY_BYTES } from '../src/engine/features/downloads/spool.ts';
import { readZip } from '../src/formats/archive/zip-reader.ts';
import { button, downloadBackup, startTurningLockOn } from '../tools/stress/steps.ts';
import { goTo, writeEntry } from './support/diary.ts';
import { expectSaved, startBrowser } from './support/tabs.ts';
import { expect, test } from './support/test.ts';

const FILM = {
  name: 'film.bin',
  mimeType: 'application/octet-stream',
  buffer: randomBytes(IN_MEMORY_BYTES + 2 ** 20),
};

function filesOnDisk(page: Page) {
  return page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle('whenabouts-downloads', { create: true });
    return (await Array.fromAsync(folder.keys())).length;
  });
}

test('a large backup goes through the disk, and neither the lock nor an erasure leaves a readable copy', async ({
  profile,
}) => {
  const page = await startBrowser(profile);
  await writeEntry(page, 'The school play.');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Add photos or files').click(),
  ]);
  await chooser.setFiles(FILM);
  await expect(page.getByText(FILM.name).first()).toBeVisible();
  await expectSaved(page);

  await goTo(page, 'Settings');
  const members = await readZip(new Blob([(await downloadBackup(page)).buffer]), 'backup.zip');
  const film = await members.find(({ path }) => path.startsWith('attachments/')).bytes();
  expect(FILM.buffer.equals(film)).toBe(true);
  expect(await filesOnDisk(page)).toBe(1);

  await startTurningLockOn(page);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await goTo(page, 'Export');
  await button(page, 'Export as Markdown').click();
  await Promise.all([page.waitForEvent('download'), button(page, 'Export without encryption').click()]);
  expect(await filesOnDisk(page)).toBe(0);

  await goTo(page, 'Settings');
  await downloadBackup(page);
  expect(await filesOnDisk(page)).toBe(1);
  await button(page, /^Erase everything/).click();
  await page.getByLabel(/to confirm/).fill('erase');
  await Promise.all([
    page.waitForEvent('load'),
    button(page.getByRole('dialog'), 'Erase everything').click(),
  ]);
  expect(await filesOnDisk(page)).toBe(0);
});
