import type { BrowserContext, Page } from '@playwright/test';
import { goTo, importRows, search, waitForIndexing, writeEntry } from './support/diary.ts';
import { BY_MEANING, SIX_ENTRIES } from './support/six-entries.ts';
import { endWorker } from './support/tabs.ts';
import { expect, test } from './support/test.ts';

const WEIGHTS = /\/models\/weights-/;
const ON_WASM = /Running on the processor \(WASM, \d threads?\)/;

const modelSection = (page: Page) => page.getByRole('region', { name: 'Search model' });

function recordDownloads(context: BrowserContext) {
  const names: string[] = [];
  context.on('request', (request) => {
    if (/\.(wasm|bin|onnx)$/.test(request.url())) names.push(request.url().replace(/.*\//, ''));
  });
  return names;
}

// Requests and scripts are intercepted here, which a service worker would answer first.
test.use({ serviceWorkers: 'block' });

test('fetches one runtime, once, mends a damaged copy, and times the device', async ({ page, context }) => {
  const downloads = recordDownloads(context);
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await context.route(WEIGHTS, (route) => held.then(() => route.continue()));
  await page.goto('./');
  await expect(page.getByText(/Downloading the search model, once: .+ of \d+(\.\d)? MB/)).toBeVisible();
  release();

  await goTo(page, 'Settings');
  await expect(modelSection(page)).toContainText(ON_WASM);
  expect(downloads.filter((name) => name.endsWith('.wasm'))).toEqual([expect.not.stringContaining('jspi')]);

  await expect
    .poll(() =>
      page.evaluate(async () =>
        (await (await caches.open('whenabouts-model-1')).keys()).map(({ url }) => url),
      ),
    )
    .toContainEqual(expect.stringMatching(/reader-\w+\.bin$/));
  const damaged = await page.evaluate(async () => {
    const cache = await caches.open('whenabouts-model-1');
    const { url } = (await cache.keys()).find((request) => request.url.includes('adapter-'));
    await cache.put(url, new Response('rot'));
    await cache.put(new URL('models/weights-of-an-earlier-release.bin', document.baseURI), new Response(''));
    return url.replace(/.*\//, '');
  });
  downloads.length = 0;
  await page.reload();
  await expect(modelSection(page)).toContainText(ON_WASM);
  expect(downloads).toEqual([damaged]);
  expect(await page.evaluate(() => caches.match('models/weights-of-an-earlier-release.bin'))).toBeUndefined();

  await page.getByLabel('Run it on').selectOption('webgpu');
  await expect(modelSection(page)).toContainText('The processor is used instead.');
  await page.getByRole('button', { name: 'Test this device' }).click();
  await expect(modelSection(page)).toContainText(/Indexes \d+ passages? a second/);
  await expect(modelSection(page)).toContainText(ON_WASM);
  await expect(page.getByLabel('Run it on')).toHaveValue('auto');
});

test('keeps the files of another pack when it tidies the cache', async ({ page }) => {
  await goTo(page, 'Settings');
  await expect(modelSection(page)).toContainText(ON_WASM);
  const paths = ['models/other/manifest.json', 'models/other-1.bin', 'models/other-0.bin'];
  await page.evaluate(async (paths) => {
    const cache = await caches.open('whenabouts-model-1');
    const manifest = { graph: { path: 'other-1.bin', bytes: 0, sha256: '' } };
    for (const path of paths) await cache.put(path, Response.json(manifest));
  }, paths);
  await page.reload();
  await expect(modelSection(page)).toContainText(ON_WASM);
  const areKept = (paths) => Promise.all(paths.map(async (path) => Boolean(await caches.match(path))));
  expect(await page.evaluate(areKept, paths)).toEqual([true, true, false]);
});

test('says when the model will not load, and the diary works without it', async ({ page, context }) => {
  await context.route(WEIGHTS, (route) => route.fulfill({ body: '<!doctype html>' }));
  await page.goto('./');
  const notice = page.getByRole('status').filter({ hasText: 'The search model could not be loaded' });
  await expect(notice).toContainText(/weights-\w+\.bin arrived damaged/);

  await writeEntry(page, 'Planted the quince by the back wall.');
  await importRows(page, SIX_ENTRIES);
  await expect((await search(page, 'quince')).first()).toContainText('back wall');

  await context.unroute(WEIGHTS);
  await notice.getByRole('button', { name: 'Try again' }).click();
  await expect((await search(page, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
  await expect(notice).toHaveCount(0);
});

test('replaces an encoder that dies', async ({ page }) => {
  const started = page.waitForEvent('worker', (worker) => worker.url().includes('encoder-worker'));
  await goTo(page, 'Settings');
  await expect(modelSection(page)).toContainText(ON_WASM);
  await endWorker(await started);

  await importRows(page, SIX_ENTRIES);
  await waitForIndexing(page);
  await expect((await search(page, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
});

test('indexes a backlog in a pool of workers, and loses nothing when one of them dies', async ({ page }) => {
  await goTo(page, 'Settings');
  await expect(modelSection(page)).toContainText(ON_WASM);
  test.skip(await page.evaluate(() => navigator.hardwareConcurrency < 2), 'One core has no pool.');
  const encoders = () => page.workers().filter((worker) => worker.url().includes('encoder-worker'));
  const [forQueries] = encoders();
  const days = Array.from({ length: 80 }, (_, day) => ({
    date: '2019-05-01',
    text: `Ironed ${day} shirts.`,
  }));
  await importRows(page, [...SIX_ENTRIES, ...days]);
  await expect.poll(() => encoders().length).toBeGreaterThan(2);
  await endWorker(encoders().at(-1));

  await waitForIndexing(page);
  await expect((await search(page, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
  expect(encoders()).toContain(forQueries);
});

test('stops starting a model that crashes the page, but forgives reloads', async ({ context }) => {
  // The runtime's script is asked for only once a start has been written down. Holding it keeps the start open.
  const RUNTIME_SCRIPT = /ort-wasm-simd-threaded[^/]*\.mjs$/;
  await context.route(RUNTIME_SCRIPT, () => {});
  const whileStarting = (action: () => Promise<unknown>) =>
    Promise.all([context.waitForEvent('request', (request) => RUNTIME_SCRIPT.test(request.url())), action()]);

  let page = await context.newPage();
  await whileStarting(() => page.goto('./'));
  for (let reload = 0; reload < 3; reload++) await whileStarting(() => page.reload());

  for (let crash = 1; crash <= 3; crash++) {
    const session = await context.newCDPSession(page);
    session.send('Page.crash').catch(() => {});
    await page.waitForEvent('crash');
    await page.close();
    page = await context.newPage();
    if (crash < 3) await whileStarting(() => page.goto('./'));
  }

  await context.unroute(RUNTIME_SCRIPT);
  await page.goto('./');
  await expect(page.getByText('The page crashed while it was starting').first()).toBeVisible();
  await page.getByRole('button', { name: 'Try again' }).click();
  await goTo(page, 'Settings');
  await expect(modelSection(page)).toContainText(ON_WASM);
});
