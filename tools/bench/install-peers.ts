import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { messageOf } from '../../src/base/errors.ts';
import { defaultSource } from '../model/download.ts';
import {
  type Embed,
  openMiniLm,
  PEER_MODEL,
  type PeerType,
  type TransformersModule,
} from './transformers.ts';

const PEERS_DIR = fileURLToPath(new URL('peers', import.meta.url));
const PACKAGE = '@huggingface/transformers';

export const PEER_MODULES_DIR = join(PEERS_DIR, 'node_modules');
export const PEER_MODELS_DIR = join(defaultSource().cacheDir, 'bench-models');

async function readJson<T>(...path: string[]): Promise<T> {
  return JSON.parse(await readFile(join(...path), 'utf8')) as T;
}

export async function installedVersion(modulesDir: string, name: string): Promise<string | null> {
  const found = await readJson<{ version: string }>(modulesDir, name, 'package.json').catch(() => null);
  return found?.version ?? null;
}

/** Returns the version of Transformers.js. */
export async function installPeers(): Promise<string> {
  const { dependencies } = await readJson<{ dependencies: Record<typeof PACKAGE, string> }>(
    PEERS_DIR,
    'package.json',
  );
  const wanted = dependencies[PACKAGE];
  if ((await installedVersion(PEER_MODULES_DIR, PACKAGE)) === wanted) return wanted;

  console.error('Installing Transformers.js…');
  // The prefix is named, or the `npm run` around us would send the install to the project's root.
  const command = 'npm ci --ignore-scripts --prefix .';
  const { status } = spawnSync(command, { cwd: PEERS_DIR, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0)
    throw new Error('Transformers.js could not be installed. Check the connection and try again.');
  return wanted;
}

/** MiniLM under Node. Opening it also downloads the files that the browser is then served. */
export async function openNodeMiniLm(dtype: PeerType = 'q8'): Promise<Embed> {
  const entry = pathToFileURL(join(PEER_MODULES_DIR, PACKAGE, 'dist', 'transformers.node.mjs'));
  const transformers = (await import(entry.href)) as TransformersModule;
  transformers.env.cacheDir = PEER_MODELS_DIR;
  if (process.env.HF_ENDPOINT) transformers.env.remoteHost = process.env.HF_ENDPOINT;
  // The float16 graph is opened here only to download it, so it needs no optimising.
  const session = dtype === 'fp16' ? { graphOptimizationLevel: 'disabled' } : {};
  return openMiniLm(transformers, { device: 'cpu', dtype, session_options: session }).catch(
    (cause: unknown) => {
      throw new Error(`${PEER_MODEL} could not be downloaded or opened: ${messageOf(cause)}`, { cause });
    },
  );
}
