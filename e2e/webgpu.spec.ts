import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { cosines, isWithinRounding } from '../src/models/text/self-check.ts';
import { APP_DIR } from '../tools/app/build.ts';
import { findChromium } from '../tools/chromium.ts';
import { goTo } from './support/diary.ts';
import { expect, test } from './support/test.ts';

const QUERY = 'the seaside last summer';
const PASSAGE = '[21 June 2020, Whitby] Queued for chips and lost half of them to a gull.';

/** Does none of the work that it is given, and reports no error. */
const FAULTY_DRIVER = 'void (GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {})';
/** The software adapter compiles its shaders on the processor. */
const SLOWLY = { timeout: 5 * 60_000 };

// This flag gives Chromium a software adapter where there is no GPU.
test.use({
  serviceWorkers: 'block',
  launchOptions: { executablePath: findChromium(), args: ['--enable-unsafe-webgpu'] },
});

/** Drives the build's own encoder worker, which passes its self-check before it answers. */
async function encodeOn(page: Page, backend: string) {
  const script = (await readdir(join(APP_DIR, 'assets'))).find((name) => name.startsWith('encoder-worker'));
  return page.evaluate(
    async ({ script, backend, QUERY, PASSAGE }) => {
      const worker = new Worker(`/assets/${script}`, { type: 'module' });
      const encoder = Comlink.wrap(worker);
      await encoder.fetch('text', backend, Comlink.proxy(Boolean));
      await encoder.start({ threads: 1, isVerbose: backend === 'webgpu' });
      const query = await encoder.encodeQuery(QUERY);
      const [passage] = await encoder.encodePassages([PASSAGE]);
      worker.terminate();
      return {
        vectors: [...query.vectors, ...passage.vectors],
        gate: [...query.gate],
        bits: [...passage.tokenBits],
      };
    },
    { script, backend, QUERY, PASSAGE },
  );
}

/** Opens a bare page with Comlink, and gives what the runtime says of where it placed each graph's nodes. */
async function watchPlacements(page: Page) {
  const placements: string[] = [];
  page.on('console', (message) => {
    if (message.text().includes('placed on')) placements.push(message.text());
  });
  await page.addInitScript(await readFile(createRequire(import.meta.url).resolve('comlink'), 'utf8'));
  await page.goto('models/manifest.json');
  return placements;
}

test('the reader runs on WebGPU, and passes its check against PyTorch there', async ({ page }) => {
  const placements = await watchPlacements(page);
  const script = (await readdir(join(APP_DIR, 'assets'))).find((name) => /^reader-worker.*js$/.test(name));
  const { modelId } = await page.evaluate(async (script) => {
    const reader = Comlink.wrap(new Worker(`/assets/${script}`, { type: 'module' }));
    await reader.fetch('reader', 'webgpu', Comlink.proxy(Boolean));
    return reader.start({ threads: 1, isVerbose: true });
  }, script);
  expect(modelId).toMatch(/^reader-/);
  expect(placements).toEqual([expect.stringMatching(/All nodes placed on \[WebGpuExecutionProvider\]/)]);
});

test('the WebGPU graph runs its products on WebGPU, and agrees with WASM', async ({ page }) => {
  const placements = await watchPlacements(page);
  const gpu = await encodeOn(page, 'webgpu');
  expect(placements).toEqual([expect.stringMatching(/All nodes placed on \[WebGpuExecutionProvider\]/)]);

  const wasm = await encodeOn(page, 'wasm');
  const agreement = cosines(Float32Array.from(gpu.vectors), wasm.vectors, 10);
  expect(isWithinRounding(agreement), `cosines of ${agreement.join(', ')}`).toBe(true);
  for (const [axis, weight] of gpu.gate.entries())
    expect(Math.abs(weight - wasm.gate[axis])).toBeLessThan(0.15);
  const differing = gpu.bits
    .map((byte, at) => (byte ^ wasm.bits[at]).toString(2).replaceAll('0', ''))
    .join('');
  expect(gpu.bits).toHaveLength(wasm.bits.length);
  expect(differing.length / (8 * gpu.bits.length)).toBeLessThan(0.1);
});

test('falls back to WASM when WebGPU gives wrong results, with only its runtime at hand', async ({
  page,
  context,
}) => {
  await context.route(/threaded-[^/]*\.wasm$/, (route) => route.abort());
  // The runtime is held back until the worker that asks for it has been given the fault.
  await context.route(/jspi[^/]*\.wasm$/, async (route) => {
    await page
      .workers()
      .findLast((worker) => worker.url().includes('encoder-worker'))
      .evaluate(FAULTY_DRIVER);
    await route.continue();
  });
  await goTo(page, 'Settings');
  const section = page.getByRole('region', { name: 'Search model' });
  await expect(section).toContainText('could not be loaded');
  await page.getByLabel('Run it on').selectOption('webgpu');
  await expect(section).toContainText('The graphics card is not being used. It gave wrong results', SLOWLY);
  await expect(section).toContainText('Running on the processor');
});
