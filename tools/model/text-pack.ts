import { setImmediate } from 'node:timers/promises';
import { mapValues } from 'es-toolkit';
import type { Calibration } from '../../src/diary/encoding.ts';
import type { Backend } from '../../src/models/status.ts';
import type { TextManifest } from '../../src/models/text/manifest.ts';
import { BASE_MODEL, CALIBRATION, DIMENSIONS, MAX_TOKENS } from './base-model.ts';
import { type BuiltPack, describe, type PackPlan, readTrained } from './builder.ts';
import { type BaseSource, obtain } from './download.ts';
import { sha256 } from './files.ts';
import { buildGraph } from './graph.ts';
import { chooseChecks, parseReference, REFERENCE_FILE } from './reference.ts';
import { Safetensors } from './safetensors.ts';
import { type BuiltFile, builtFile, packWeights } from './weight-files.ts';
import { adapterWeights, baseWeights } from './weights.ts';

/** Raise it with any change to this folder that alters the files built, or old builds will be kept. */
export const BUILDER_VERSION = 5;
const ADAPTER_FILE = 'adapter.safetensors';

/** A base model with Axis-LoRA branches. */
export interface EncoderRecipe {
  task: TextManifest['task'];
  /** Leads the model's id. Vectors stay in use under a new adapter, so another base needs another name. */
  name: string;
  /** Leads the names of its files, the trained ones and the built ones. */
  filePrefix: string;
  model: Omit<typeof BASE_MODEL, 'layers' | 'heads' | 'normEpsilon'>;
  calibration: Calibration;
  hasGpuGraph: boolean;
  sourceIn(common: BaseSource): BaseSource;
}

interface Trained {
  adapter: Buffer;
  reference: Buffer;
}

const TEXT: EncoderRecipe = {
  task: 'text-encoder',
  name: 'e5-small-v2',
  filePrefix: '',
  model: BASE_MODEL,
  calibration: CALIBRATION,
  hasGpuGraph: true,
  sourceIn: (common) => common,
};

export function planTextPack(trainedDir: string): Promise<PackPlan> {
  return planEncoderPack(TEXT, trainedDir);
}

export async function planEncoderPack(recipe: EncoderRecipe, trainedDir: string): Promise<PackPlan> {
  const { filePrefix, model, calibration } = recipe;
  const adapter = await readTrained(trainedDir, filePrefix + ADAPTER_FILE);
  const reference = await readTrained(trainedDir, filePrefix + REFERENCE_FILE);
  return {
    ingredients: [BUILDER_VERSION, model, sha256(adapter), sha256(reference)],
    settings: { calibration },
    build: (source) => build(recipe, { adapter, reference }, recipe.sourceIn(source)),
  };
}

async function build(recipe: EncoderRecipe, trained: Trained, source: BaseSource): Promise<BuiltPack> {
  const { filePrefix, model } = recipe;
  // These come first, so that a bad adapter is refused before the long download.
  const adapter = adapterWeights(new Safetensors(filePrefix + ADAPTER_FILE, trained.adapter));
  const sentences = JSON.stringify(chooseChecks(parseReference(trained.reference)));
  const checks = builtFile(`${filePrefix}checks`, 'json', Buffer.from(sentences));
  const tokenizer = builtFile(`${filePrefix}tokenizer`, 'json', await obtain(model.tokenizer, source));
  const base = new Safetensors(model.weights.name, await obtain(model.weights, source));

  source.report('Building the search model…');
  // Lets a server pass that on.
  await setImmediate();
  const weights = packWeights({
    [`${filePrefix}weights`]: baseWeights(base),
    [`${filePrefix}adapter`]: adapter,
  });
  const graphFor = (backend: Backend, isHalf = false): BuiltFile =>
    builtFile(filePrefix + backend, 'onnx', buildGraph(backend, weights.tensors, isHalf));
  const wasm = graphFor('wasm');
  const gpu: Record<string, BuiltFile> = recipe.hasGpuGraph
    ? { webgpu: graphFor('webgpu'), float16: graphFor('webgpu', true) }
    : {};
  const { repository, revision, licence, languages, prefixes } = model;
  const manifest: Omit<TextManifest, 'version' | 'recipe' | 'calibration'> = {
    task: recipe.task,
    id: `${recipe.name}-axis-${sha256(model.weights.sha256 + sha256(trained.adapter)).slice(0, 12)}`,
    base: { repository, revision, licence },
    languages,
    dimensions: DIMENSIONS,
    maxTokens: MAX_TOKENS,
    prefixes,
    tokenizer: describe(tokenizer),
    checks: describe(checks),
    graphs: { ...mapValues(gpu, describe), wasm: describe(wasm) },
    weights: weights.files.map(describe),
  };
  return { manifest, files: [tokenizer, checks, wasm, ...Object.values(gpu), ...weights.files] };
}
