import * as v from 'valibot';
import { DiaryError } from '../memory/errors.ts';

export const MANIFEST_FILE = 'manifest.json';
export const MANIFEST_VERSION = 1;

export type Backend = 'wasm' | 'webgpu';

const ModelFileSchema = v.object({
  /** Where it lies beside the manifest. It holds part of the checksum, so it can be cached for ever. */
  path: v.pipe(v.string(), v.regex(/^[\w-]+\.\w+$/)),
  bytes: v.number(),
  sha256: v.string(),
});

const ManifestSchema = v.object({
  version: v.literal(MANIFEST_VERSION),
  /** Names the base model and the adapter. An index made under another id is embedded afresh. */
  id: v.string(),
  /** A hash of everything that the files were built from. */
  recipe: v.string(),
  base: v.object({ repository: v.string(), revision: v.string(), licence: v.string() }),
  languages: v.array(v.string()),
  maxTokens: v.number(),
  prefixes: v.object({ query: v.string(), passage: v.string() }),
  tokenizer: ModelFileSchema,
  /** Fixed sentences with the vectors that they should give. */
  checks: ModelFileSchema,
  graphs: v.object({ wasm: ModelFileSchema, webgpu: ModelFileSchema }),
  weights: v.array(ModelFileSchema),
});

export type ModelFile = v.InferOutput<typeof ModelFileSchema>;
export type Manifest = v.InferOutput<typeof ManifestSchema>;

export function parseManifest(json: unknown): Manifest {
  if (v.is(v.object({ version: v.number() }), json) && json.version > MANIFEST_VERSION) {
    throw new DiaryError('model-unavailable', 'The model was built for a newer Whenabouts. Update the app.');
  }
  const parsed = v.safeParse(ManifestSchema, json);
  if (!parsed.success) {
    throw new DiaryError('model-unavailable', `models/${MANIFEST_FILE} does not describe a model.`);
  }
  return parsed.output;
}

export function allFiles({ tokenizer, checks, graphs, weights }: Manifest): ModelFile[] {
  return [tokenizer, checks, graphs.wasm, graphs.webgpu, ...weights];
}
