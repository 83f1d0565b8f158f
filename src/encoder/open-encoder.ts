import type { InferenceSession, InferenceSessionFactory, TensorConstructor } from 'onnxruntime-common';
import { GraphEncoder } from './graph-encoder.ts';
import type { Backend, Manifest, ModelFile } from './manifest.ts';
import { RunQueue } from './run-queue.ts';
import { OffsetTokenizer } from './tokenizer.ts';

/** What is used of onnxruntime-web. */
export interface Runtime {
  InferenceSession: InferenceSessionFactory;
  Tensor: TensorConstructor;
}

export interface ModelSource {
  manifest: Manifest;
  read(file: ModelFile): Promise<Uint8Array>;
}

export interface OpenOptions {
  backend: Backend;
  session?: InferenceSession.SessionOptions;
  queue?: RunQueue;
}

/** Loads one of the graphs into onnxruntime-web. */
export async function openEncoder(
  runtime: Runtime,
  source: ModelSource,
  options: OpenOptions,
): Promise<GraphEncoder> {
  const { manifest } = source;
  const { backend, queue = new RunQueue() } = options;
  const externalData = await Promise.all(
    manifest.weights.map(async (file) => ({ path: file.path, data: await source.read(file) })),
  );
  const session = await runtime.InferenceSession.create(await source.read(manifest.graphs[backend]), {
    // One provider only: given two, the runtime falls back in silence and the app would not know its back end.
    executionProviders: [backend],
    externalData,
    ...options.session,
  });
  const tokenizer = await openTokenizer(source);
  return new GraphEncoder({ manifest, backend, tokenizer, session, Tensor: runtime.Tensor, queue });
}

export async function openTokenizer(source: ModelSource): Promise<OffsetTokenizer> {
  const definition = await readJson<object>(source, source.manifest.tokenizer);
  return new OffsetTokenizer(definition, source.manifest.maxTokens);
}

export async function readJson<T>(source: ModelSource, file: ModelFile): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await source.read(file))) as T;
}
