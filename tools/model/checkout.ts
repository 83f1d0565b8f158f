import { fileURLToPath } from 'node:url';
import type { ModelSource } from '../../src/encoder/open-encoder.ts';
import { ensureModel, readModel } from './build.ts';

export const MODELS_DIR = fileURLToPath(new URL('../../public/models', import.meta.url));

/** The model that this checkout serves, built first if need be. */
export async function checkoutModel(): Promise<ModelSource> {
  await ensureModel(MODELS_DIR);
  return readModel(MODELS_DIR);
}
