import { fileURLToPath } from 'node:url';
import { type PackSource, parseManifest } from '../../src/models/manifest.ts';
import type { PackName } from '../../src/models/registry.ts';
import { type TextManifest, TextManifestSchema } from '../../src/models/text/manifest.ts';
import { ensurePack, readPack } from './build.ts';

export const MODELS_DIR = fileURLToPath(new URL('../../public/models', import.meta.url));

/** A pack that this checkout serves, built first if need be. */
export async function checkoutPack(pack: PackName): Promise<PackSource> {
  await ensurePack(pack, MODELS_DIR);
  return readPack(pack, MODELS_DIR);
}

/** The text pack. */
export async function checkoutModel(): Promise<PackSource & { manifest: TextManifest }> {
  const source = await checkoutPack('text');
  return { ...source, manifest: parseManifest(TextManifestSchema, source.manifest) };
}
