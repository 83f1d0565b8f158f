import type { Backend } from '../../../src/models/status.ts';
import { timeMs } from '../statistics.ts';
import { type Embed, openMiniLm, type PeerType, type TransformersModule } from '../transformers.ts';
import { offer } from './offer.ts';

const LIBRARY = '/bench/modules/@huggingface/transformers/dist/transformers.min.js';
/** The files that it would otherwise fetch from a CDN. */
const RUNTIME = '/bench/modules/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify';

let embed: Embed;

export const transformersBench = offer({
  async open(device: Backend, dtype: PeerType, threads: number): Promise<void> {
    const transformers = (await import(/* @vite-ignore */ LIBRARY)) as TransformersModule;
    Object.assign(transformers.env, {
      allowRemoteModels: false,
      allowLocalModels: true,
      localModelPath: '/bench/models/',
      useWasmCache: false,
    });
    const { wasm } = transformers.env.backends.onnx;
    wasm.numThreads = threads;
    wasm.wasmPaths = { mjs: `${RUNTIME}.mjs`, wasm: `${RUNTIME}.wasm` };
    embed = await openMiniLm(transformers, { device, dtype });
  },

  embed: (texts: string[], batchSize: number) =>
    timeMs(async () => {
      for (let at = 0; at < texts.length; at += batchSize) await embed(texts.slice(at, at + batchSize));
    }),
});
