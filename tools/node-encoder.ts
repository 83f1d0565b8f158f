import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { EmbeddingPack, Encoder } from '../src/diary/encoding.ts';
import type { PackName } from '../src/models/registry.ts';
import { type Runtime, webRuntime } from '../src/models/runtime.ts';
import { openEncoder } from '../src/models/text/graph-encoder.ts';
import { checkoutPack, folderOf } from './model/checkout.ts';

/** One short text at a time cannot keep more busy. */
const MAX_THREADS = 4;

/** Runs a pack's WASM graphs under onnxruntime-node, which is several times faster than WASM, or else under WASM. */
export async function nodeRuntime(
  pack: PackName,
  threads = Math.min(MAX_THREADS, availableParallelism()),
): Promise<Runtime> {
  const source = await checkoutPack(pack);
  // onnxruntime-node has no binary for some systems, Intel Macs among them.
  const native = await import('onnxruntime-node').catch(() => null);
  if (!native) {
    console.error(
      'onnxruntime-node does not load on this system, so the model runs in WASM, which is slower.',
    );
    const ort = await import('onnxruntime-web');
    ort.env.wasm.numThreads = 1;
    return webRuntime(ort, source, 'wasm');
  }
  const { InferenceSession, Tensor } = native;
  const openGraph: Runtime['openGraph'] = async (graph) => {
    const session = await InferenceSession.create(join(folderOf(pack), graph.path), {
      intraOpNumThreads: threads,
      // On a busy machine, a spinning thread takes the core that the working one needs.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    });
    return (feeds, outputs) => session.run(feeds, outputs);
  };
  return { ...source, backend: 'wasm', Tensor, openGraph };
}

export async function createNodeEncoder(threads?: number, pack: EmbeddingPack = 'text'): Promise<Encoder> {
  return openEncoder(await nodeRuntime(pack, threads));
}
