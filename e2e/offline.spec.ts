import type { Page } from '@playwright/test';
import { goTo, importRows, search, waitForIndexing, writeEntry } from './support/diary.ts';
import { logIndexing } from './support/indexing-log.ts';
import { startPlainHost } from './support/plain-host.ts';
import { BY_MEANING, SIX_ENTRIES } from './support/six-entries.ts';
import { expect, test } from './support/test.ts';

let host: Awaited<ReturnType<typeof startPlainHost>>;

test.beforeEach(async () => {
  host = await startPlainHost();
});

test.afterEach(() => host.stop());

async function visit(page: Page) {
  await page.goto(host.url);
  await expect(page.getByText('Ready offline')).toBeVisible();
}

test('after one visit to a bare host, all of it works with the host gone and the browser restarted', async ({
  profile,
}) => {
  const online = await profile.launch();
  await visit(await online.newPage());
  expect(host.requested.filter((path) => path.endsWith('.wasm'))).toEqual(
    expect.not.arrayContaining([expect.stringMatching(/jspi|asyncify|jsep/)]),
  );
  await online.close();
  await host.stop();

  const page = await (await profile.launch()).newPage();
  await page.goto(`${host.url}timeline`);
  await importRows(page, SIX_ENTRIES);
  await waitForIndexing(page);
  await expect((await search(page, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
  await expect(page.getByText('Ready offline')).toBeVisible();
  const encoder = page.workers().find((worker) => worker.url().includes('encoder'));
  expect(await encoder?.evaluate(() => crossOriginIsolated)).toBe(true);

  await page.getByRole('article').first().getByRole('link').first().click();
  await page.waitForURL(`${host.url}entry/*`);
  await page.reload();
  await expect(page.getByRole('main')).toContainText(BY_MEANING.finds);
  await writeEntry(page, 'Written with no server.');
});

test('an update waits for consent, saves the draft in every tab, and keeps the model and the index', async ({
  context,
  page,
}) => {
  const phases = await logIndexing(page);
  await visit(page);
  await importRows(page, SIX_ENTRIES);
  await waitForIndexing(page);
  await goTo(page, 'Settings');
  const writing = await context.newPage();
  await visit(writing);
  await goTo(writing, 'Write');
  const editor = writing.getByRole('textbox', { name: 'Entry text' });
  await editor.waitFor();
  // With no timers, this tab's text is saved only if the update asks for it.
  await writing.evaluate(() => void Object.assign(window, { setTimeout: () => 0 }));
  await editor.fill('Half a thought about marmalade');

  await host.release();
  host.requested.length = 0;
  await page.getByRole('button', { name: 'Check for updates' }).click();
  await expect(page.getByText('A new version is ready')).toBeVisible();
  await expect(page.locator('meta[name=edition]')).toHaveCount(0);
  await expect(writing.getByText('Saving…')).toBeVisible();
  await page.getByRole('button', { name: 'Update now' }).click();
  for (const tab of [page, writing]) await expect(tab.locator('meta[name=edition]')).toHaveCount(1);
  await writing.close();

  await expect((await search(page, 'marmalade')).first()).toContainText('Half a thought about marmalade');
  await expect(page.getByText('Ready offline')).toBeVisible();
  await waitForIndexing(page);
  expect(host.requested.filter((path) => /\/models\/(?!manifest)|\.wasm$/.test(path))).toEqual([]);

  await page.reload();
  await expect((await search(page, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
  await expect(page.getByText('Ready offline')).toBeVisible();
  expect(await phases()).not.toContain('embedding');
});

test('an update goes through although the old version is busy with requests', async ({ page }) => {
  await visit(page);
  await goTo(page, 'Settings');
  await host.release();
  await page.getByRole('button', { name: 'Check for updates' }).click();
  await expect(page.getByText('A new version is ready')).toBeVisible();
  await page.evaluate(() => {
    const requests = setInterval(() => void fetch('icons/icon-192.png').then((icon) => icon.blob()), 8);
    setTimeout(() => clearInterval(requests), 3500);
  });
  await page.getByRole('button', { name: 'Update now' }).click();
  await expect(page.locator('meta[name=edition]')).toHaveCount(1);
});

test('it is installable, and text shared to it opens as an entry without entering the address', async ({
  page,
}) => {
  await visit(page);
  const session = await page.context().newCDPSession(page);
  const { url, data, errors } = await session.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data!);
  for (const icon of manifest.icons) expect((await fetch(new URL(icon.src, url))).status).toBe(200);

  const action = new URL(manifest.share_target.action, url).href;
  await page.evaluate(
    ([target, { method, enctype, params }]) => {
      const form = Object.assign(document.createElement('form'), { action: target, method, enctype });
      form.append(
        Object.assign(document.createElement('input'), { name: params.text, value: 'A line worth keeping' }),
      );
      document.body.appendChild(form).submit();
    },
    [action, manifest.share_target],
  );
  await expect(page.getByRole('textbox', { name: 'Entry text' })).toContainText('A line worth keeping');
  expect(page.url()).not.toContain('worth');
  expect(host.requested).not.toContain(new URL(action).pathname);
});
