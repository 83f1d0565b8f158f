import type { TextManifest } from '../../src/models/text/manifest.ts';
import { BASE_MODEL, CALIBRATION, DIMENSIONS, MAX_TOKENS } from './base-model.ts';
import { type BuiltPack, describe, type PackPlan, readTrained } from './builder.ts';
import { type BaseSource, obtain } from './download.ts';
import { sha256 } from './files.ts';
import { buildGraph } from './graph.ts';
import { chooseChecks, parseReference, REFERENCE_FILE } from './reference.ts';
import { Safetensors } from './safetensors.ts';
import { builtFile, packWeights } from './weight-files.ts';
import { adapterWeights, baseWeights } from './weights.ts';

/** Raise it with any change to this folder that alters the files built, or old builds will be kept. */
export const BUILDER_VERSION = 4;
const ADAPTER_FILE = 'adapter.safetensors';

interface Trained {
  adapter: Buffer;
  reference: Buffer;
}

export async function planTextPack(trainedDir: string): Promise<PackPlan> {
  const adapter = await readTrained(trainedDir, ADAPTER_FILE);
  const reference = await readTrained(trainedDir, REFERENCE_FILE);
  return {
    ingredients: [BUILDER_VERSION, BASE_MODEL, CALIBRATION, sha256(adapter), sha256(reference)],
    build: (source) => build({ adapter, reference }, source),
  };
}

async function build(trained: Trained, source: BaseSource): Promise<BuiltPack> {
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
  const manifest: Omit<TextManifest, 'version' | 'recipe'> = {
    task: 'text-encoder',
    id: `e5-small-v2-axis-${sha256(BASE_MODEL.weights.sha256 + sha256(trained.adapter)).slice(0, 12)}`,
    base: { repository, revision, licence },
    languages,
    dimensions: DIMENSIONS,
    calibration: CALIBRATION,
    maxTokens: MAX_TOKENS,
    prefixes,
    tokenizer: describe(tokenizer),
    checks: describe(checks),
    graphs: { wasm: describe(wasm), webgpu: describe(webgpu) },
    weights: weights.files.map(describe),
  };
  return { manifest, files: [tokenizer, checks, wasm, webgpu, ...weights.files] };
}
