import * as v from 'valibot';
import { FileSchema, ManifestSchema } from '../manifest.ts';

export interface SpeechGraphs<T> {
  /** From samples to the encoder's first states. */
  stem: T;
  layers: T[];
  /** From the encoder's last states to the keys and values that the decoder attends to. */
  bridge: T;
  /** One token of the decoder. */
  step: T;
}

const GraphsSchema = v.object({
  ...v.entriesFromList(['stem', 'bridge', 'step'], FileSchema),
  layers: v.array(FileSchema),
});

export const SpeechManifestSchema = v.object({
  ...ManifestSchema.entries,
  task: v.literal('speech'),
  /** In the order of their tokens. */
  languages: v.array(v.string()),
  width: v.number(),
  tokenizer: FileSchema,
  /** 16-bit samples, and the words that they begin with. */
  check: v.object({ sound: FileSchema, words: v.string() }),
  graphs: v.object({ wasm: GraphsSchema, webgpu: GraphsSchema }),
  weights: v.array(FileSchema),
});

export type SpeechManifest = v.InferOutput<typeof SpeechManifestSchema>;
