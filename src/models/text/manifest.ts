import * as v from 'valibot';
import { FileSchema, ManifestSchema } from '../manifest.ts';

const SpreadSchema = v.object({ mean: v.number(), deviation: v.number() });

export const TextManifestSchema = v.object({
  ...ManifestSchema.entries,
  task: v.picklist(['text-encoder', 'multilingual-encoder']),
  /** The graph packs signs by 24, and the search's kernel takes 32 dimensions a turn. */
  dimensions: v.pipe(v.number(), v.multipleOf(96), v.maxValue(1024)),
  calibration: v.object({
    unrelated: v.object(v.entriesFromList(['query', 'residual', 'passage'], SpreadSchema)),
    tokens: v.object(v.entriesFromList(['unrelated', 'sameWord', 'most'], v.number())),
  }),
  maxTokens: v.number(),
  prefixes: v.object({ query: v.string(), passage: v.string() }),
  tokenizer: FileSchema,
  /** Fixed sentences with the vectors that they should give. */
  checks: FileSchema,
  /** `float16` stands in for `webgpu` on a device that has that type. */
  graphs: v.object({ wasm: FileSchema, webgpu: v.optional(FileSchema), float16: v.optional(FileSchema) }),
  weights: v.array(FileSchema),
});

export type TextManifest = v.InferOutput<typeof TextManifestSchema>;
