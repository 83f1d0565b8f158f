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
  for (const folder of [clone, target, 'lib/node_modules'])
    await mkdir(join(prefix, folder), { recursive: true });
  const installed = join(prefix, 'lib/node_modules/whenabouts');
  await symlink(join(prefix, target), installed);

  await replaceStrayLink(join(prefix, clone), {
    npm_config_global: 'true',
    npm_config_global_prefix: prefix,
  });
  expect((await lstat(installed)).isSymbolicLink()).toBe(staysLink);
});
