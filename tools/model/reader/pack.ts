import * as v from 'valibot';
import type { ReaderManifest } from '../../../src/models/reading/manifest.ts';
import type { ReaderCheck } from '../../../src/models/reading/self-check.ts';
import { BASE_MODEL, DIMENSIONS } from '../base-model.ts';
import {
  type BuiltPack,
  describe,
  type PackPlan,
  readCalibration,
  readTrained,
  readTrainedJson,
} from '../builder.ts';
import { type BaseSource, obtain } from '../download.ts';
import { sha256 } from '../files.ts';
import { Safetensors } from '../safetensors.ts';
import { BUILDER_VERSION as TEXT_VERSION } from '../text-pack.ts';
import { builtFile, packWeights } from '../weight-files.ts';
import { baseWeights } from '../weights.ts';
import { buildReaderGraph, readerWeights } from './graph.ts';

/** Raise it with any change that alters the files built, or old builds will be kept. */
const BUILDER_VERSION = 1;
const WEIGHTS_FILE = 'reader.safetensors';
const CHECKED_CASES = 4;

const Numbers = v.array(v.number());
const ReferenceSchema = v.object({
  cases: v.pipe(
    v.array(
      v.object({
        ...v.entriesFromList(['query', 'passage', 'signs'], v.string()),
        ...v.entriesFromList(['ids', 'types', 'cached', 'start', 'end'], Numbers),
        support: v.number(),
      }),
    ),
    v.minLength(CHECKED_CASES),
  ),
});

type ReferenceCase = v.InferOutput<typeof ReferenceSchema>['cases'][number];

/** What PyTorch gave, in float32, for some queries and passages. */
export async function readReference(trainedDir: string): Promise<ReferenceCase[]> {
  return (await readTrainedJson(trainedDir, 'reader-reference.json', ReferenceSchema)).cases;
}

export function checkOf({ ids, types, cached, signs, start, end, support }: ReferenceCase): ReaderCheck {
  return {
    input: { ids, passageAt: types.indexOf(1), cached, bits: [...Buffer.from(signs, 'base64')] },
    support,
    span: start.flatMap((logit, at) => [logit, end[at] ?? 0]),
  };
}

export async function planReaderPack(trainedDir: string): Promise<PackPlan> {
  const trained = await readTrained(trainedDir, WEIGHTS_FILE);
  const checks = (await readReference(trainedDir)).slice(0, CHECKED_CASES).map(checkOf);
  return {
    ingredients: [BUILDER_VERSION, TEXT_VERSION, BASE_MODEL, sha256(trained), checks],
    settings: await readCalibration(trainedDir, 'reader-calibration.json'),
    build: (source) => build(trained, checks, source),
  };
}

async function build(trained: Buffer, cases: ReaderCheck[], source: BaseSource): Promise<BuiltPack> {
  const reader = readerWeights(new Safetensors(WEIGHTS_FILE, trained));
  const checks = builtFile('reader-checks', 'json', Buffer.from(JSON.stringify(cases)));
  const tokenizer = builtFile('tokenizer', 'json', await obtain(BASE_MODEL.tokenizer, source));
  const base = new Safetensors(BASE_MODEL.weights.name, await obtain(BASE_MODEL.weights, source));

  source.report('Building the reader…');
  // Packed as the text pack packs them, so that the file with the word table is the very same.
  const shared = packWeights({ weights: baseWeights(base) });
  const table = [...shared.tensors].filter(([name]) => name.startsWith('words.'));
  const own = packWeights({ reader });
  const tensors = new Map([...table, ...own.tensors]);
  const weights = [
    ...shared.files.filter(({ path }) => table.some(([, { file }]) => file === path)),
    ...own.files,
  ];
  const wasm = builtFile('reader-wasm', 'onnx', buildReaderGraph('wasm', tensors));
  const webgpu = builtFile('reader-webgpu', 'onnx', buildReaderGraph('webgpu', tensors));
  const { repository, revision, licence, languages } = BASE_MODEL;
  const manifest: Omit<ReaderManifest, 'version' | 'recipe' | 'calibration'> = {
    task: 'reader',
    id: `reader-${sha256(BASE_MODEL.weights.sha256 + sha256(trained)).slice(0, 12)}`,
    base: { repository, revision, licence },
    languages,
    dimensions: DIMENSIONS,
    tokenizer: describe(tokenizer),
    checks: describe(checks),
    graphs: { wasm: describe(wasm), webgpu: describe(webgpu) },
    weights: weights.map(describe),
  };
  return { manifest, files: [tokenizer, checks, wasm, webgpu, ...weights] };
}
