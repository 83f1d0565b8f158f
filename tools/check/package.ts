import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../app/fingerprint.ts';
import { freePort } from '../serve/server.ts';

async function installInto(folder: string): Promise<string> {
  const quiet = { stdio: ['ignore', 'ignore', 'inherit'] satisfies ('ignore' | 'inherit')[] };
  const { WHENABOUTS_DIST: _elsewhere, ...env } = process.env;
  execSync(`npm pack --loglevel error --pack-destination "${folder}"`, { cwd: PROJECT_ROOT, env, ...quiet });
  const [archive] = await readdir(folder);
  await writeFile(join(folder, 'package.json'), '{}');
  execSync(`npm install --loglevel error --offline --prefix . ./${archive}`, { cwd: folder, ...quiet });
  return join(folder, 'node_modules', 'whenabouts', 'build', 'whenabouts.js');
}

async function assertServed(origin: string): Promise<void> {
  const page = await (await fetch(`${origin}/import`)).text();
  const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1];
  assert.ok(script, 'The page names no script.');
  const manifest = (await (await fetch(`${origin}/models/manifest.json`)).json()) as {
    weights: { path: string }[];
  };
  for (const path of [
    script,
    'sw.js',
    'models/text/manifest.json',
    ...manifest.weights.map((file) => `models/${file.path}`),
  ]) {
    assert.equal(
      (await fetch(new URL(path, origin), { method: 'HEAD' })).status,
      200,
      `${path} is not served.`,
    );
  }
}

/** Packs the project, installs it away from the checkout, and sees that its command serves the app and the model. */
export async function checkPackage(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'whenabouts-package-'));
  try {
    const command = await installInto(folder);
    const port = await freePort();
    const env = { ...process.env, PORT: String(port) };
    const server = spawn(process.execPath, [command], {
      cwd: folder,
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const exited = once(server, 'exit');
    try {
      await Promise.race([once(server.stdout, 'data'), exited]);
      await assertServed(`http://localhost:${port}`);
    } finally {
      server.kill();
      // Windows cannot delete the folder that a process is running in.
      await exited;
    }
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
