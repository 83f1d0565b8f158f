// Builds what the npm package carries: the app without its model, and the `whenabouts` command.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { CARRIED_FOLDER, PICTURE_SOURCES } from '../model/pictures-pack.ts';
import { ensureApp } from './build.ts';
import { PROJECT_ROOT } from './fingerprint.ts';
import { replaceStrayLink } from './stray-link.ts';

await replaceStrayLink(PROJECT_ROOT);
await ensureApp();
// Bundled whole, so that the installed package has no dependencies.
await build({
  configFile: false,
  root: PROJECT_ROOT,
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: 'tools/cli/main.ts',
    target: 'node20',
    outDir: join(PROJECT_ROOT, 'build'),
    rolldownOptions: { output: { entryFileNames: 'whenabouts.js', banner: '#!/usr/bin/env node' } },
  },
});
for (const path of PICTURE_SOURCES)
  await cp(join(PROJECT_ROOT, 'node_modules', path), join(PROJECT_ROOT, CARRIED_FOLDER, path));
