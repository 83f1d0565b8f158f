import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { GraphEncoder } from '../src/encoder/graph-encoder.ts';
import { openEncoder, openTokenizer } from '../src/encoder/open-encoder.ts';
import { RunQueue } from '../src/encoder/run-queue.ts';
import type { Encoder } from '../src/memory/encoding.ts';
import { checkoutModel, MODELS_DIR } from './model/checkout.ts';

/** One short text at a time cannot keep more busy. */
const MAX_THREADS = 4;

/** The shipped int8 graph under onnxruntime-node, which is several times faster than WASM, or else under WASM. */
export async function createNodeEncoder(
  threads = Math.min(MAX_THREADS, availableParallelism()),
): Promise<Encoder> {
  const source = await checkoutModel();
  const { manifest } = source;
  // onnxruntime-node has no binary for some systems, Intel Macs among them.
  const native = await import('onnxruntime-node').catch(() => null);
  if (!native) {
    console.error(
      'onnxruntime-node does not load on this system, so the model runs in WASM, which is slower.',
    );
    const runtime = await import('onnxruntime-web');
    runtime.env.wasm.numThreads = 1;
    return openEncoder(runtime, source, { backend: 'wasm' });
  }
  const { InferenceSession, Tensor } = native;
  const session = await InferenceSession.create(join(MODELS_DIR, manifest.graphs.wasm.path), {
    intraOpNumThreads: threads,
    // On a busy machine, a spinning thread takes the core that the working one needs.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
  const tokenizer = await openTokenizer(source);
  return new GraphEncoder({ manifest, backend: 'wasm', tokenizer, session, Tensor, queue: new RunQueue() });
}
