import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ensureModel } from '../model/build.ts';
import { MODELS_DIR } from '../model/checkout.ts';
import { fingerprint, PROJECT_ROOT } from './fingerprint.ts';

const INPUTS = ['src', 'public', 'model', 'tools/app', 'index.html', 'vite.config.ts', 'package-lock.json'];

export const APP_DIR = resolve(process.env.WHENABOUTS_DIST ?? join(PROJECT_ROOT, 'dist'));

/** Builds the app into `APP_DIR`, unless that was built from the same sources. */
export async function ensureApp(): Promise<void> {
  const stampFile = join(APP_DIR, '.built-from');
  const stamp = fingerprint(INPUTS);
  if ((await readFile(stampFile, 'utf8').catch(() => null)) === stamp) return;
  console.error('Building the app…');
  const { build } = await import('vite');
  await build({ root: PROJECT_ROOT, logLevel: 'warn', build: { outDir: APP_DIR, emptyOutDir: true } });
  await compressAssets(join(APP_DIR, 'assets'));
  await writeFile(stampFile, stamp);
}

/** The local server sends a script's `.gz` twin to a browser that takes it. */
async function compressAssets(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((each) => /\.(css|m?js)$/.test(each))) {
    await writeFile(join(folder, `${name}.gz`), gzipSync(await readFile(join(folder, name))));
  }
}

/** Builds whatever is missing of the model and the app, and returns the folder to serve. */
export async function ensureBuild(): Promise<string> {
  await ensureModel(MODELS_DIR);
  await ensureApp();
  return APP_DIR;
}
