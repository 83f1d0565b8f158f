import { lstat, mkdir, realpath, unlink } from 'node:fs/promises';
import { basename, join } from 'node:path';

/**
 * For `npm install -g GIT_URL`, npm 11 prepares a temporary clone with an install that inherits `-g`. That
 * links the clone in as the package, so the real files are unpacked into a folder that is then deleted.
 * Putting a plain folder in the link's place lets the install finish properly.
 */
export async function replaceStrayLink(clone: string, env: NodeJS.ProcessEnv = process.env): Promise<void> {
  const prefix = env.npm_config_global_prefix;
  if (!prefix || env.npm_config_global !== 'true' || !basename(clone).startsWith('git-clone')) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'whenabouts');
  const isLink = (await lstat(installed).catch(() => null))?.isSymbolicLink();
  if (!isLink || (await realpath(installed).catch(() => null)) !== (await realpath(clone))) return;
  await unlink(installed);
  await mkdir(installed);
}
