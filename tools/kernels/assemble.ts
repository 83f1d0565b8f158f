import { readFile } from 'node:fs/promises';
import loadWabt from 'wabt';

const SOURCE = new URL('../../src/search/index/vectors/kernels.wat', import.meta.url);

export async function assembleKernels(): Promise<Uint8Array> {
  const wabt = await loadWabt();
  const module = wabt.parseWat('kernels.wat', await readFile(SOURCE, 'utf8'), { simd: true });
  try {
    module.validate();
    return module.toBinary({}).buffer;
  } finally {
    module.destroy();
  }
}
