import { fileURLToPath } from 'node:url';
import { type PackSource, parseManifest } from '../../src/models/manifest.ts';
import { PACKS, type PackName } from '../../src/models/registry.ts';
import { type TextManifest, TextManifestSchema } from '../../src/models/text/manifest.ts';
import { ensurePack, readPack } from './build.ts';

export const MODELS_DIR = fileURLToPath(new URL('../../public/models', import.meta.url));

/** Apart from `public`, all of which goes into every build of the app. */
export const OPTIONAL_PACKS_DIR = fileURLToPath(new URL('../../.cache/packs', import.meta.url));

export function folderOf(pack: PackName): string {
  return PACKS[pack].isAlwaysLoaded ? MODELS_DIR : OPTIONAL_PACKS_DIR;
}

/** A pack that this checkout serves, built first if need be. */
export async function checkoutPack(pack: PackName): Promise<PackSource> {
  await ensurePack(pack, folderOf(pack));
  return readPack(pack, folderOf(pack));
}

/** The text pack. */
export async function checkoutModel(): Promise<PackSource & { manifest: TextManifest }> {
  const source = await checkoutPack('text');
  return { ...source, manifest: parseManifest(TextManifestSchema, source.manifest) };
}
