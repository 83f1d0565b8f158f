import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  allFiles,
  MANIFEST_FILE,
  MANIFEST_VERSION,
  type Manifest,
  type ModelFile,
  parseManifest,
} from '../../src/encoder/manifest.ts';
import type { ModelSource } from '../../src/encoder/open-encoder.ts';
import { DiaryError } from '../../src/memory/errors.ts';
import { BASE_MODEL, MAX_TOKENS } from './base-model.ts';
import { type BaseSource, defaultSource, obtain } from './download.ts';
import { readIfPresent, sha256, writeAtomically } from './files.ts';
import { buildGraph } from './graph.ts';
import { chooseChecks, parseReference, REFERENCE_FILE } from './reference.ts';
import { Safetensors } from './safetensors.ts';
import { type BuiltFile, builtFile, packWeights } from './weight-files.ts';
import { adapterWeights, baseWeights } from './weights.ts';

/** Raise it with any change to this folder that alters the files built, or old builds will be kept. */
const BUILDER_VERSION = 3;
const ADAPTER_FILE = 'adapter.safetensors';
const BUILT_FILE_NAME = /^[a-z]+-[0-9a-f]{16}\.(bin|json|onnx)$/;

export interface ModelOptions extends Partial<BaseSource> {
  /** Holds the adapter and its reference outputs. The default is the checkout's `model` folder. */
  adapterDir?: string;
}

interface Trained {
  adapter: Buffer;
  reference: Buffer;
}

/** Builds the model's files in `outDir`, unless they are there and up to date. Callers may overlap. */
export async function ensureModel(outDir: string, options: ModelOptions = {}): Promise<void> {
  const { adapterDir = fileURLToPath(new URL('../../model', import.meta.url)), ...overrides } = options;
  const trained = {
    adapter: await readTrained(adapterDir, ADAPTER_FILE),
    reference: await readTrained(adapterDir, REFERENCE_FILE),
  };
  if (await isUpToDate(outDir, recipeOf(trained))) return;

  const { manifest, files } = await build(trained, { ...defaultSource(), ...overrides });
  await mkdir(outDir, { recursive: true });
  for (const file of files) await writeAtomically(join(outDir, file.path), file.content);
  // The manifest goes last: until it names the new files, readers see the old model whole.
  await writeAtomically(join(outDir, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  await removeLeftovers(outDir, files);
}

/** A built model, read from disk. */
export async function readModel(folder: string): Promise<ModelSource> {
  const manifest = parseManifest(JSON.parse(await readFile(join(folder, MANIFEST_FILE), 'utf8')));
  return { manifest, read: (file) => readFile(join(folder, file.path)) };
}

async function readTrained(folder: string, name: string): Promise<Buffer> {
  const content = await readIfPresent(join(folder, name));
  if (content) return content;
  throw new DiaryError(
    'not-found',
    `${join(folder, name)} is missing. Install or check out Whenabouts again.`,
  );
}

function recipeOf({ adapter, reference }: Trained): string {
  return sha256(JSON.stringify([BUILDER_VERSION, BASE_MODEL, sha256(adapter), sha256(reference)]));
}

async function isUpToDate(outDir: string, recipe: string): Promise<boolean> {
  try {
    const { manifest } = await readModel(outDir);
    const areWhole = await Promise.all(
      allFiles(manifest).map(async (file) => (await stat(join(outDir, file.path))).size === file.bytes),
    );
    return manifest.recipe === recipe && areWhole.every(Boolean);
  } catch {
    // Whatever is missing or unreadable, building again mends it.
    return false;
  }
}

async function build(
  trained: Trained,
  source: BaseSource,
): Promise<{ manifest: Manifest; files: BuiltFile[] }> {
  // These come first, so that a bad adapter is refused before the long download.
  const adapter = adapterWeights(new Safetensors(ADAPTER_FILE, trained.adapter));
  const checks = builtFile(
    'checks',
    'json',
    Buffer.from(JSON.stringify(chooseChecks(parseReference(trained.reference)))),
  );
  const tokenizer = builtFile('tokenizer', 'json', await obtain(BASE_MODEL.tokenizer, source));
  const base = new Safetensors(BASE_MODEL.weights.name, await obtain(BASE_MODEL.weights, source));

  source.report('Building the search model…');
  const weights = packWeights({ weights: baseWeights(base), adapter });
  const wasm = builtFile('wasm', 'onnx', buildGraph('wasm', weights.tensors));
  const webgpu = builtFile('webgpu', 'onnx', buildGraph('webgpu', weights.tensors));
  const { repository, revision, licence, languages, prefixes } = BASE_MODEL;
  const manifest: Manifest = {
    version: MANIFEST_VERSION,
    id: `e5-small-v2-axis-${sha256(BASE_MODEL.weights.sha256 + sha256(trained.adapter)).slice(0, 12)}`,
    recipe: recipeOf(trained),
    base: { repository, revision, licence },
    languages,
    maxTokens: MAX_TOKENS,
    prefixes,
    tokenizer: describe(tokenizer),
    checks: describe(checks),
    graphs: { wasm: describe(wasm), webgpu: describe(webgpu) },
    weights: weights.files.map(describe),
  };
  return { manifest, files: [tokenizer, checks, wasm, webgpu, ...weights.files] };
}

function describe({ path, content }: BuiltFile): ModelFile {
  return { path, bytes: content.length, sha256: sha256(content) };
}

async function removeLeftovers(outDir: string, files: BuiltFile[]): Promise<void> {
  const kept = new Set(files.map((file) => file.path));
  const leftovers = (await readdir(outDir)).filter((name) => BUILT_FILE_NAME.test(name) && !kept.has(name));
  await Promise.all(leftovers.map((name) => rm(join(outDir, name), { force: true })));
}
