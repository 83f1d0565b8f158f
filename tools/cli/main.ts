// The `whenabouts` command of the installed package. It is bundled into build/, beside dist/ and model/.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../src/base/errors.ts';
import { ensureModel } from '../model/build.ts';
import { defaultSource, FOLDER_VARIABLE } from '../model/download.ts';
import type { Folders } from '../serve/files.ts';
import { OptionalPacks } from '../serve/optional-packs.ts';
import { DEFAULT_PORT, serveUntilStopped } from '../serve/server.ts';

const PACKAGE_ROOT = fileURLToPath(new URL('../', import.meta.url));

const USAGE = `Usage:
  whenabouts                 serve the diary at http://localhost:${DEFAULT_PORT}
  whenabouts decrypt FILE    decrypt a backup; see whenabouts decrypt --help
  whenabouts --version

Environment:
  PORT                       another port. A diary belongs to its address, so it starts empty there.
  ${FOLDER_VARIABLE}       a folder with the base model's files, to use instead of downloading them`;

async function prepare(): Promise<Folders> {
  // The package's own folder may be read-only.
  const models = join(defaultSource().cacheDir, 'models');
  const options = { adapterDir: join(PACKAGE_ROOT, 'model') };
  await ensureModel(models, options);
  return { app: join(PACKAGE_ROOT, 'dist'), models, packs: new OptionalPacks(models, options) };
}

async function version(): Promise<string> {
  return (JSON.parse(await readFile(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string })
    .version;
}

async function run([command, ...args]: string[]): Promise<void> {
  if (command === undefined) return serveUntilStopped(prepare);
  if (command === 'decrypt') return (await import('../decrypt/decrypt.ts')).runDecrypt(args);
  if (command === '--version' || command === '-v') return console.log(await version());
  if (command === '--help' || command === '-h') return console.log(USAGE);
  throw new Error(`whenabouts does not know "${command}".\n\n${USAGE}`);
}

await run(process.argv.slice(2)).catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
