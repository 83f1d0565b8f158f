/** The part of Transformers.js that is used. It is not installed until the benchmark runs, so nor are its types. */
export interface TransformersModule {
  env: {
    cacheDir: string;
    allowLocalModels: boolean;
    allowRemoteModels: boolean;
    localModelPath: string;
    remoteHost: string;
    useWasmCache: boolean;
    backends: { onnx: { wasm: { numThreads: number; wasmPaths: { mjs: string; wasm: string } } } };
  };
  pipeline(task: 'feature-extraction', model: string, options: object): Promise<Extractor>;
}

type Extractor = (texts: string[], options: object) => Promise<{ data: Float32Array }>;
export type Embed = (texts: string[]) => Promise<Float32Array>;

export const PEER_MODEL = 'Xenova/all-MiniLM-L6-v2';

export type PeerType = 'q8' | 'fp16' | 'fp32';

/** MiniLM, called as its model card shows. The vectors come end to end. */
export async function openMiniLm(
  transformers: TransformersModule,
  options: { device: string; dtype: PeerType; session_options?: object },
): Promise<Embed> {
  const extract = await transformers.pipeline('feature-extraction', PEER_MODEL, options);
  return async (texts) => (await extract(texts, { pooling: 'mean', normalize: true })).data;
}
