import { cp, mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBuild } from '../app/build.ts';
import { PROJECT_ROOT } from '../app/fingerprint.ts';
import { Browser, type Rig } from './browser.ts';
import { bundleScripts } from './bundle.ts';
import { readRows } from './corpus.ts';
import { installedVersion, installPeers } from './install-peers.ts';
import { prepareMaterials } from './materials.ts';
import { measureEncoder } from './measure-encoder.ts';
import { measureSize } from './measure-size.ts';
import type { Options } from './options.ts';
import type { Results } from './results.ts';
import { serveBench } from './server.ts';

function visitFirstScreen(rig: Rig): Promise<{ chromium: string; scriptBytes: number }> {
  return Browser.using(rig, 'first-screen', async (browser) => {
    const app = await browser.openApp();
    await app.page.getByRole('button', { name: /sample diary/ }).waitFor();
    await app.page.waitForLoadState('networkidle');
    return { chromium: browser.version, scriptBytes: await app.scriptBytes() };
  });
}

async function measureAll(rig: Rig, { sizes, textsName }: Options, transformers: string): Promise<Results> {
  const { chromium, scriptBytes } = await visitFirstScreen(rig);
  const setting = {
    texts: textsName,
    processor: `${cpus()[0]?.model.trim() ?? 'Unknown processor'}, ${availableParallelism()} cores`,
    chromium,
    orama: (await installedVersion(join(PROJECT_ROOT, 'node_modules'), '@orama/orama')) ?? 'unknown',
    transformers,
  };
  const encoder = await measureEncoder(rig);
  const results: Results = { setting, firstScreenScriptBytes: scriptBytes, encoder, sizes: [] };
  for (const size of sizes)
    results.sizes.push(await measureSize(rig, { size, encoder, withLock: size === sizes.at(-1) }));
  return results;
}

export async function runBenchmark(options: Options): Promise<Results> {
  const source = await readRows(options.textsFile);
  const transformers = await installPeers();
  const workDir = await mkdtemp(join(tmpdir(), 'whenabouts-bench-'));
  try {
    // A copy, so that a build started during the run does not change what is measured.
    const appDir = join(workDir, 'app');
    await cp(await ensureBuild(), appDir, { recursive: true });
    const scripts = await bundleScripts();
    const materials = await prepareMaterials(source, Math.max(...options.sizes));
    const server = await serveBench(appDir, scripts, materials);
    return await measureAll({ server, scripts, materials, workDir }, options, transformers).finally(() =>
      server.close(),
    );
  } finally {
    await rm(workDir, { recursive: true, force: true, maxRetries: 5 });
  }
}
