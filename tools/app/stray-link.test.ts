import { lstat, mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { replaceStrayLink } from './stray-link.ts';

it.each([
  ['npm’s link to its temporary clone', 'git-cloneAbC', 'git-cloneAbC', false],
  ['no link to a user’s own checkout', 'checkout', 'checkout', true],
  ['no link that leads elsewhere', 'git-cloneAbC', 'checkout', true],
])('replaces %s', async (_, clone, target, staysLink) => {
  const prefix = await mkdtemp(join(tmpdir(), 'whenabouts-prefix-'));
  onTestFinished(() => rm(prefix, { recursive: true }));
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  for (const folder of [clone, target, modules]) await mkdir(join(prefix, folder), { recursive: true });
  const installed = join(prefix, modules, 'whenabouts');
  // Windows lets anyone make a junction, and other systems ignore the type.
  await symlink(join(prefix, target), installed, 'junction');

  await replaceStrayLink(join(prefix, clone), {
    npm_config_global: 'true',
    npm_config_global_prefix: prefix,
  });
  expect((await lstat(installed)).isSymbolicLink()).toBe(staysLink);
});
