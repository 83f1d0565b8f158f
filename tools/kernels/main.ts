import { writeFile } from 'node:fs/promises';
import { assembleKernels } from './assemble.ts';

// The bytes are committed as a module, so that Node, the tests and the worker all load them the same way.
const TARGET = new URL('../../src/search/index/vectors/kernel-bytes.ts', import.meta.url);

const base64 = Buffer.from(await assembleKernels()).toString('base64');
await writeFile(
  TARGET,
  `// Assembled from kernels.wat by \`npm run kernels\`. Do not edit.\nexport const KERNELS_BASE64 =\n  '${base64}';\n`,
);
