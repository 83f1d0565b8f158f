import { mean } from 'es-toolkit';
import { type Encoder, VECTOR_COUNT } from '../../diary/encoding.ts';
import { parseManifest, readJson } from '../manifest.ts';
import { type Runtime, wrongResults } from '../runtime.ts';
import { openEncoder } from './graph-encoder.ts';
import { TextManifestSchema } from './manifest.ts';

/** Rounding to int8 costs about 0.004 on average. A faulty attention kernel has been seen to stay above 0.97. */
const MIN_MEAN_COSINE = 0.99;
/** One vector can lose 0.02, by an amount that depends on the processor. This limit is for gross faults. */
const MIN_COSINE = 0.95;

export interface Check {
  /** Without the model's prefix. */
  text: string;
  /** From PyTorch in float32: the five vectors, end to end. */
  vectors: number[];
}

export interface Checks {
  query: Check;
  /** Of unlike lengths but one WebGPU shape, so that batching and padding are checked too. */
  passages: Check[];
}

/** The cosine of each pair of vectors in two lists of `count` unit vectors. */
export function cosines(actual: Float32Array, expected: ArrayLike<number>, count = VECTOR_COUNT): number[] {
  const dimensions = expected.length / count;
  return Array.from({ length: count }, (_, vector) => {
    const start = vector * dimensions;
    const own = actual.subarray(start, start + dimensions);
    const product = own.reduce((sum, value, offset) => sum + value * (expected[start + offset] ?? 0), 0);
    return product / Math.hypot(...own);
  });
}

/** Whether cosines to the true vectors differ from 1 by no more than rounding explains. NaN fails. */
export function isWithinRounding(agreement: number[]): boolean {
  return mean(agreement) >= MIN_MEAN_COSINE && Math.min(...agreement) >= MIN_COSINE;
}

/** A faulty driver can give wrong numbers without any error, and they would be stored for years. */
export async function checkEncoder(encoder: Encoder, { query, passages }: Checks): Promise<void> {
  const encodings = [
    await encoder.encodeQuery(query.text),
    ...(await encoder.encodePassages(passages.map((passage) => passage.text))),
  ];
  const agreement = [query, ...passages].flatMap((check, index) =>
    cosines(encodings[index]?.vectors ?? new Float32Array(), check.vectors),
  );
  if (!isWithinRounding(agreement)) throw wrongResults();
}

export async function openCheckedEncoder(runtime: Runtime): Promise<Encoder> {
  const encoder = await openEncoder(runtime);
  await checkEncoder(
    encoder,
    await readJson(runtime, parseManifest(TextManifestSchema, runtime.manifest).checks),
  );
  return encoder;
}
