import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { answerPickerWith } from '../tools/folder-handle.ts';
import { button, lockHeading, startTurningLockOn, unlock } from '../tools/stress/steps.ts';
import { goTo, search, withoutModel } from './support/diary.ts';
import { tablesWith } from './support/stored-data.ts';
import { expect, test } from './support/test.ts';

const HERON = 'The heron stood in the weir all morning.';

function folderAt(root: string, files: Record<string, string>) {
  const at = (path: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  const write = (path: string, text: string) => writeFileSync(at(path), text);
  for (const [path, text] of Object.entries(files)) write(path, text);
  return {
    root,
    write,
    move: (from: string, to: string) => renameSync(at(from), at(to)),
    remove: (path: string) => rmSync(at(path), { recursive: true }),
  };
}

async function link(page: Page, count: number) {
  await page.getByRole('button', { name: 'Link a folder' }).click();
  await page.getByRole('button', { name: `Link ${count} notes` }).click();
  await expect(page.getByRole('heading', { name: `Linked ${count} notes` })).toBeVisible();
}

/** Every note has the word "Vault" in its path. */
async function expectNotes(page: Page, notes: Record<string, string>) {
  const results = await search(page, '"vault"');
  for (const [path, text] of Object.entries(notes)) {
    await expect(results.filter({ hasText: `Vault/${path}` })).toContainText(text);
  }
  await expect(results).toHaveCount(Object.keys(notes).length);
}

async function star(page: Page, word: string) {
  await (await search(page, `"${word}"`)).getByRole('link').first().click();
  await page.getByRole('button', { name: /^Star/ }).click();
  await expect(page.getByRole('button', { name: /^Star/ })).toHaveAttribute('aria-pressed', 'true');
}

const starred = (page: Page) =>
  page.getByRole('article').filter({ has: page.getByRole('img', { name: 'Starred' }) });

test('follows a folder on disk, with the app open and closed, and loses nothing', async ({
  profile,
}, info) => {
  const notes = {
    'Heron.md': HERON,
    'Bread.md': 'Rye needs a cold rise.',
    'Gone.md': 'Soon gone.',
    'Film.md': 'Noir',
  };
  const folder = folderAt(info.outputPath('Vault'), {
    ...notes,
    'Film.md': '---\ngenre: Noir\n---\n',
    '.obsidian/workspace.json': '{}',
  });
  let context = await profile.launch();
  await withoutModel(context);
  let page = await context.newPage();
  await page.goto('./');
  await answerPickerWith(page, folder.root);
  await link(page, 4);
  await star(page, 'heron');
  await expect(page.getByRole('link', { name: 'Open in Obsidian' })).toHaveAttribute(
    'href',
    'obsidian://open?vault=Vault&file=Heron.md',
  );
  await expectNotes(page, notes);

  await test.step('open', async () => {
    folder.write('Heron.md', HERON.replace('morning', 'evening'));
    await expectNotes(page, { ...notes, 'Heron.md': 'evening' });
    folder.write('Heron.md', HERON);
    folder.write('Bread.md', 'Rewritten from the top.');
    await expectNotes(page, { ...notes, 'Bread.md': 'Rewritten' });
    folder.move('Heron.md', 'Egret.md');
    folder.move('Bread.md', 'Kitchen/Bread.md');
    folder.remove('Gone.md');
    folder.write('New.md', 'Just made.');
    await expectNotes(page, {
      'Egret.md': HERON,
      'Kitchen/Bread.md': 'Rewritten',
      'New.md': 'Just',
      'Film.md': 'Noir',
    });
    await expect(starred(page)).toContainText('Vault/Egret.md');
  });

  const later = {
    'Birds/Grey.md': 'Then it flew.',
    'Kitchen/Bread.md': 'Rye',
    'Gone.md': 'Back',
    'Movie.md': 'Noir',
  };
  await test.step('closed', async () => {
    await page.goto('./third-party-notices.txt');
    // As “Allow on every visit” would, this page keeps the permission alive.
    await answerPickerWith(page, folder.root);
    folder.remove('Egret.md');
    folder.write('Birds/Grey.md', `${HERON} Then it flew.`);
    folder.write('Kitchen/Bread.md', notes['Bread.md']);
    folder.write('Gone.md', 'Back again, and quite different.');
    folder.move('Film.md', 'Movie.md');
    folder.remove('New.md');
    page = await context.newPage();
    await page.goto('./');
    await expectNotes(page, later);
    await expect(starred(page)).toContainText('Vault/Birds/Grey.md');
  });

  await test.step('unplugged', async () => {
    renameSync(folder.root, `${folder.root} away`);
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(page.getByText('The folder “Vault” cannot be found')).toBeVisible();
    await expectNotes(page, later);
    renameSync(`${folder.root} away`, folder.root);
    await page.getByRole('button', { name: 'Reconnect' }).click();
    await expect(page.getByText('cannot be found')).toHaveCount(0);
  });

  await test.step('emptied', async () => {
    for (const path of ['.obsidian', ...Object.keys(later)]) folder.remove(path);
    await expect(page.getByText('4 files vanished from “Vault”')).toBeVisible();
    await expectNotes(page, later);
  });

  await test.step('after a restart, the permission has lapsed', async () => {
    await context.close();
    context = await profile.launch();
    await withoutModel(context);
    page = await context.newPage();
    await page.goto('./');
    await expect(page.getByText('The folder “Vault” needs your permission again')).toBeVisible();
    await answerPickerWith(page, folder.root);
    await page.getByRole('button', { name: 'Reconnect' }).click();
    await expect(page.getByText('4 files vanished from “Vault”')).toBeVisible();
    await goTo(page, 'Import');
    await page.getByRole('button', { name: 'Unlink Vault' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Keep them as entries' }).click();
    await expect(page.getByRole('group', { name: 'Vault' })).toHaveCount(0);
    await expectNotes(page, later);
  });
});

test('shows notes with their links, embeds, backlinks, code, tables and callouts', async ({
  page,
  context,
}) => {
  await withoutModel(context);
  const write = (files: Record<string, string>) =>
    page.evaluate(async (files) => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('Vault', {
        create: true,
      });
      for (const [name, text] of Object.entries(files)) {
        const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await file.write(text);
        await file.close();
      }
      Object.assign(window, { showDirectoryPicker: async () => folder });
    }, files);
  await page.goto('./import');
  await write({
    'Home.md': 'Start at [[Kiln|the oven]].\n\n![[Kiln#Safety]]',
    'Kiln.md':
      '## Glazes\n| glaze | cone |\n|---|---|\n| celadon | 10 |\n## Script\n```sh\nfire --slowly *all*\n```\n## Safety\n> [!warning]\n> Wear goggles.',
  });
  await link(page, 2);
  await page.reload();
  await expect((await search(page, '"celadon"')).getByRole('row').last().getByRole('cell')).toHaveText([
    'celadon',
    '10',
  ]);
  await expect((await search(page, '"slowly"')).getByRole('code')).toHaveText('fire --slowly *all*');
  await expect(await search(page, '"goggles"')).toContainText(/File dated.*Warning Wear goggles\./);

  await (await search(page, '"oven"')).getByRole('link').first().click();
  await expect(page.locator('[data-callout=warning]')).toHaveText(/Warning\s+Wear goggles\./);
  await expect(page.getByRole('link', { name: 'Edit' })).toHaveCount(0);
  await page.getByRole('link', { name: 'the oven' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Kiln');
  const backlinks = page.getByRole('region', { name: 'Backlinks' }).getByRole('listitem');
  await expect(backlinks).toHaveText([/Home.*Start at the oven\./]);
  await write({ 'Home.md': 'No links now.', 'Shop.md': 'Buy a [[kiln]].' });
  await expect(backlinks).toHaveText([/Buy a kiln\./]);

  await test.step('under the lock', async () => {
    expect(await tablesWith(page, 'kiln.md')).toContain('diary/memories');
    await goTo(page, 'Settings');
    await startTurningLockOn(page);
    await button(page, 'Lock now').click();
    await lockHeading(page).waitFor();
    expect(await tablesWith(page, 'kiln.md')).toEqual([]);
    await write({ 'Shop.md': 'Buy a wheel.' });
    await unlock(page);
    await expect(await search(page, '"wheel"')).toContainText('Vault/Shop.md');
  });
});

test('without folder access, choosing the folder again updates it', async ({ page, context }, info) => {
  await withoutModel(context);
  await page.addInitScript(() => Object.assign(window, { showDirectoryPicker: undefined }));
  const folder = folderAt(info.outputPath('Vault'), { 'Heron.md': HERON, 'Gone.md': 'Soon gone.' });
  page.on('filechooser', (chooser) => void chooser.setFiles(folder.root));
  await goTo(page, 'Import');
  await link(page, 2);
  folder.move('Heron.md', 'Egret.md');
  folder.remove('Gone.md');
  await page.getByRole('button', { name: 'Choose it again to update' }).click();
  await expect(page.getByText('“Vault” is up to date.')).toBeVisible();
  await expectNotes(page, { 'Egret.md': HERON });
});
