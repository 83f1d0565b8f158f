import { mkdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isEqual } from 'es-toolkit';
import {
  filesOf,
  MANIFEST_VERSION,
  ManifestSchema,
  manifestPath,
  type PackSource,
  parseManifest,
} from '../../src/models/manifest.ts';
import { ALWAYS_LOADED, PACK_NAMES, type PackName } from '../../src/models/registry.ts';
import type { PackBuilder, PackPlan } from './builder.ts';
import { planCarefulPack } from './careful/pack.ts';
import { type BaseSource, defaultSource } from './download.ts';
import { sha256, writeAtomically } from './files.ts';
import { planLanguagesPack } from './languages-pack.ts';
import { planPicturesPack } from './pictures-pack.ts';
import { planReaderPack } from './reader/pack.ts';
import { planSpeechPack } from './speech/pack.ts';
import { planTextPack } from './text-pack.ts';

const BUILDERS: Record<PackName, PackBuilder> = {
  text: planTextPack,
  reader: planReaderPack,
  languages: planLanguagesPack,
  careful: planCarefulPack,
  pictures: planPicturesPack,
  speech: planSpeechPack,
};

/** A copy of the text pack's manifest, at the address that the first release's app asks for. */
const ROOT_MANIFEST = 'manifest.json';

export interface ModelOptions extends Partial<BaseSource> {
  /** Holds what the project has trained. The default is the checkout's `model` folder. */
  adapterDir?: string;
}

/** Builds the packs that are always loaded. */
export async function ensureModel(outDir: string, options: ModelOptions = {}): Promise<void> {
  for (const pack of ALWAYS_LOADED) await ensurePack(pack, outDir, options);
}

/** Builds a pack in `outDir`, unless it is there and up to date. Callers may overlap. */
export async function ensurePack(pack: PackName, outDir: string, options: ModelOptions = {}): Promise<void> {
  if (await refreshPack(pack, outDir, options)) return;
  const { plan, recipe } = await planOf(pack, options);
  const earlier = await readManifests(outDir, pathsOf(pack));
  const { manifest, files } = await plan.build({ ...defaultSource(), ...options });
  await mkdir(join(outDir, pack), { recursive: true });
  for (const file of files) await writeAtomically(join(outDir, file.path), file.content);
  // The manifest goes last: until it names the new files, readers see the old pack whole.
  await writeManifest(pack, outDir, { version: MANIFEST_VERSION, recipe, ...manifest, ...plan.settings });

  const kept = filesOf(await readManifests(outDir, PACK_NAMES.map(manifestPath))).map((file) => file.path);
  for (const { path } of filesOf(earlier))
    if (!kept.includes(path)) await rm(join(outDir, path), { force: true });
}

/** Brings a built pack's settings up to date. False if its files are missing or out of date. */
export async function refreshPack(
  pack: PackName,
  outDir: string,
  options: ModelOptions = {},
): Promise<boolean> {
  const { plan, recipe } = await planOf(pack, options);
  const built = await readManifests(outDir, pathsOf(pack));
  if (built.some((manifest) => manifest?.recipe !== recipe) || !(await areWhole(outDir, built))) return false;
  const current = { ...built[0], ...plan.settings };
  if (!isEqual(current, built[0])) await writeManifest(pack, outDir, current);
  return true;
}

async function planOf(
  pack: PackName,
  { adapterDir }: ModelOptions,
): Promise<{ plan: PackPlan; recipe: string }> {
  const plan = await BUILDERS[pack](adapterDir ?? fileURLToPath(new URL('../../model', import.meta.url)));
  return { plan, recipe: sha256(JSON.stringify(plan.ingredients)) };
}

function pathsOf(pack: PackName): string[] {
  return [manifestPath(pack), ...(pack === 'text' ? [ROOT_MANIFEST] : [])];
}

async function writeManifest(pack: PackName, outDir: string, manifest: object): Promise<void> {
  for (const path of pathsOf(pack))
    await writeAtomically(join(outDir, path), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** A built pack, read from disk. */
export async function readPack(pack: PackName, folder: string): Promise<PackSource> {
  const json: unknown = JSON.parse(await readFile(join(folder, manifestPath(pack)), 'utf8'));
  return { manifest: parseManifest(ManifestSchema, json), read: (file) => readFile(join(folder, file.path)) };
}

/** Null for one that is missing or unreadable, which building again mends. */
export function readManifests(folder: string, paths: string[]): Promise<({ recipe?: string } | null)[]> {
  const read = async (path: string): Promise<object> =>
    JSON.parse(await readFile(join(folder, path), 'utf8'));
  return Promise.all(paths.map((path) => read(path).catch(() => null)));
}

async function areWhole(folder: string, manifests: unknown): Promise<boolean> {
  for (const { path, bytes } of filesOf(manifests)) {
    if ((await stat(join(folder, path)).catch(() => null))?.size !== bytes) return false;
  }
  return true;
}
