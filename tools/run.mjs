// Runs a TypeScript tool, installing the dependencies first if this clone lacks them.
// It is JavaScript because nothing that could compile it is there yet.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('../', import.meta.url));

/** Settings of an npm command that may be running us, and that would misdirect our own install. */
const OUTER_SETTINGS = /^npm_config_(global|location|prefix|local_prefix|omit|production|dry_run|json)$/i;

/** @type {(path: string) => any} */
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

/** The versions of `engines`, which are those that Vite runs on. npm only warns. @returns {void} */
function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  throw new Error(`This is Node.js ${process.versions.node}. Whenabouts needs 20.19, or 22.12 or later.`);
}

/** @returns {boolean} */
function isInstalled() {
  const locked = readJson('package-lock.json').packages;
  try {
    return Object.keys(readJson('package.json').devDependencies).every(
      (name) =>
        readJson(`node_modules/${name}/package.json`).version === locked[`node_modules/${name}`].version,
    );
  } catch {
    return false;
  }
}

/** @returns {void} */
function install() {
  console.error('Installing dependencies…');
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name)));
  // No dependency needs its install script, and onnxruntime-node's would download CUDA.
  // npm's output goes to standard error, since tools print their results on standard output.
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts', {
    cwd: root,
    env,
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0)
    throw new Error('The dependencies could not be installed. Check the connection and try again.');
}

try {
  const entry = join(root, process.argv[2] ?? '');
  checkNode();
  if (!isInstalled()) install();
  process.argv.splice(1, 2, entry);
  (await import('tsx/esm/api')).register();
  await import(pathToFileURL(entry).href);
} catch (error) {
  console.error(error instanceof Error && !process.env.DEBUG ? error.message : error);
  process.exitCode = 1;
}
