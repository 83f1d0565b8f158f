import { copyFile, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { filesOf, manifestPath } from '../../src/models/manifest.ts';
import { OFFERED_PACKS, type OfferedPack, PACK_NAMES, type PackName } from '../../src/models/registry.ts';
import { readManifests } from '../model/build.ts';
import { checkoutPack, folderOf } from '../model/checkout.ts';

/** The value of `--packs`: `all`, or names with commas between. */
export function parsePacks(text: string | undefined): OfferedPack[] {
  if (text === 'all') return OFFERED_PACKS;
  return (text?.split(',') ?? []).map((name) => {
    const pack = OFFERED_PACKS.find((offered) => offered === name.trim());
    if (pack) return pack;
    throw new Error(
      `There is no optional pack "${name}". --packs takes all, or any of: ${OFFERED_PACKS.join(', ')}.`,
    );
  });
}

/** Leaves just these optional packs in a built app's `models` folder. */
export async function includePacks(packs: OfferedPack[], modelsDir: string): Promise<void> {
  const pathsIn = async (names: PackName[]): Promise<string[]> =>
    filesOf(await readManifests(modelsDir, names.map(manifestPath))).map(({ path }) => path);
  const earlier = await pathsIn(OFFERED_PACKS);
  for (const pack of OFFERED_PACKS) await rm(join(modelsDir, pack), { recursive: true, force: true });
  for (const pack of packs) {
    const paths = filesOf((await checkoutPack(pack)).manifest).map(({ path }) => path);
    await mkdir(join(modelsDir, pack));
    for (const path of [...paths, manifestPath(pack)])
      await copyFile(join(folderOf(pack), path), join(modelsDir, path));
  }
  const named = await pathsIn(PACK_NAMES);
  for (const path of earlier) if (!named.includes(path)) await rm(join(modelsDir, path), { force: true });
}
