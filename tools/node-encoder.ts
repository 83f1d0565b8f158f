import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { GraphEncoder } from '../src/encoder/graph-encoder.ts';
import { openTokenizer } from '../src/encoder/open-encoder.ts';
import { RunQueue } from '../src/encoder/run-queue.ts';
import type { Encoder } from '../src/memory/encoding.ts';
import { checkoutModel, MODELS_DIR } from './model/checkout.ts';

/** One short text at a time cannot keep more busy. */
const MAX_THREADS = 4;

/** The shipped int8 graph under onnxruntime-node, which is several times faster than WASM. */
export async function createNodeEncoder(
  threads = Math.min(MAX_THREADS, availableParallelism()),
): Promise<Encoder> {
  const source = await checkoutModel();
  const { manifest } = source;
  const session = await InferenceSession.create(join(MODELS_DIR, manifest.graphs.wasm.path), {
    intraOpNumThreads: threads,
    // On a busy machine, a spinning thread takes the core that the working one needs.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
  const tokenizer = await openTokenizer(source);
  return new GraphEncoder({ manifest, backend: 'wasm', tokenizer, session, Tensor, queue: new RunQueue() });
}
