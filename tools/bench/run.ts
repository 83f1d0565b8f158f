import { cp, mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DiaryRow } from '../../src/formats/jsonl.ts';
import { ensureBuild } from '../app/build.ts';
import { PROJECT_ROOT } from '../app/fingerprint.ts';
import { checkoutModel } from '../model/checkout.ts';
import { Browser, type Rig, type Stage } from './browser.ts';
import { bundleScripts } from './bundle.ts';
import { readRows } from './corpus.ts';
import { installedVersion, installPeers } from './install-peers.ts';
import { type Materials, prepareMaterials } from './materials.ts';
import { measureEncoder } from './measure-encoder.ts';
import { measureGpu } from './measure-gpu.ts';
import { measureImports } from './measure-imports.ts';
import { measureLinked } from './measure-linked.ts';
import { measureReading } from './measure-reading.ts';
import { measureSize } from './measure-size.ts';
import type { Options } from './options.ts';
import type { GpuResult, ImportResult, LinkedResult, ReadingResult, Results, SizeResult } from './results.ts';
import { serveBench } from './server.ts';
import { toWire } from './wire.ts';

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
  const reading = await measureReading(rig, rig.materials.source);
  const measured: SizeResult[] = [];
  for (const size of sizes)
    measured.push(await measureSize(rig, { size, encoder, withLock: size === sizes.at(-1) }));
  const imports = await measureImports(rig, rig.materials.source);
  const linked = await measureLinked(rig, rig.materials.source);
  return { setting, firstScreenScriptBytes: scriptBytes, encoder, reading, sizes: measured, imports, linked };
}

async function onStage<T>(
  materials: Pick<Materials, 'answers'>,
  measure: (stage: Stage) => Promise<T>,
): Promise<T> {
  const workDir = await mkdtemp(join(tmpdir(), 'whenabouts-bench-'));
  try {
    // A copy, so that a build started during the run does not change what is measured.
    const appDir = join(workDir, 'app');
    await cp(await ensureBuild(), appDir, { recursive: true });
    const scripts = await bundleScripts();
    const server = await serveBench(appDir, scripts, materials);
    return await measure({ server, scripts, workDir }).finally(() => server.close());
  } finally {
    await rm(workDir, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function runBenchmark(options: Options): Promise<Results> {
  const source = await readRows(options.textsFile);
  const transformers = await installPeers();
  const materials = await prepareMaterials(source, Math.max(...options.sizes));
  return onStage(materials, (stage) => measureAll({ ...stage, materials }, options, transformers));
}

export async function runGpuBenchmark(options: Options): Promise<GpuResult> {
  const source = await readRows(options.textsFile);
  await installPeers();
  return onStage({ answers: {} }, (stage) => measureGpu(stage, source));
}

export async function runReadingBenchmark(options: Options): Promise<ReadingResult> {
  const source = await readRows(options.textsFile);
  return onStage({ answers: {} }, (stage) => measureReading(stage, source));
}

/** Nothing is embedded, so it needs neither the peers nor any vectors. */
async function withoutEmbedding<T>(
  options: Options,
  measure: (stage: Stage, source: DiaryRow[]) => Promise<T>,
): Promise<T> {
  const source = await readRows(options.textsFile);
  const modelId = (await checkoutModel()).manifest.id;
  const answers = { start: () => toWire({ modelId, queries: [] }) };
  return onStage({ answers }, (stage) => measure(stage, source));
}

export const runImportBenchmark = (options: Options): Promise<ImportResult> =>
  withoutEmbedding(options, measureImports);
export const runLinkedBenchmark = (options: Options): Promise<LinkedResult> =>
  withoutEmbedding(options, measureLinked);
