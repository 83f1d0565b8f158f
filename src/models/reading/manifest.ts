import * as v from 'valibot';
import { CUES } from '../../diary/reader.ts';
import { FileSchema, ManifestSchema } from '../manifest.ts';

/** The most that either model of Careful reading was trained on. */
export const CAREFUL_TOKENS = 512;

const JudgementSchema = v.object({
  weights: v.object(v.entriesFromList(CUES, v.number())),
  ...v.entriesFromList(['bias', 'good', 'sure'], v.number()),
});

export const CalibrationSchema = v.object({
  ...v.entriesFromList(['entries', 'occasions', 'reach'], v.number()),
  event: JudgementSchema,
  words: JudgementSchema,
});

/** What every pack that reads has. */
export const ReadingManifestSchema = v.object({ ...ManifestSchema.entries, calibration: CalibrationSchema });

export const ReaderManifestSchema = v.object({
  ...ReadingManifestSchema.entries,
  task: v.literal('reader'),
  /** Of the cached token states. */
  dimensions: v.number(),
  tokenizer: FileSchema,
  /** Fixed inputs with the logits that they should give. */
  checks: FileSchema,
  graphs: v.object({ wasm: FileSchema, webgpu: FileSchema }),
  weights: v.array(FileSchema),
});

const PartSchema = v.object({
  base: ManifestSchema.entries.base,
  tokenizer: FileSchema,
  graph: FileSchema,
  weights: v.array(FileSchema),
});

export const CarefulManifestSchema = v.object({
  ...ReadingManifestSchema.entries,
  task: v.literal('careful-reader'),
  judge: PartSchema,
  finder: PartSchema,
});

export type ReaderManifest = v.InferOutput<typeof ReaderManifestSchema>;
export type CarefulManifest = v.InferOutput<typeof CarefulManifestSchema>;
