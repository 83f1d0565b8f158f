import type { InferenceSession, TensorConstructor } from 'onnxruntime-common';
import { DiaryError } from '../base/errors.ts';
import { oneAtATime } from '../base/locks.ts';
import type { ModelFile, PackSource } from './manifest.ts';
import type { WorkQueue } from './queue.ts';
import type { Backend } from './status.ts';

/** Only the outputs asked for are read back from the device. */
export type Graph = (
  feeds: InferenceSession.FeedsType,
  outputs: string[],
) => Promise<InferenceSession.ReturnType>;

/** A pack's files and the means to run them, in a browser or in Node. */
export interface Runtime extends PackSource {
  backend: Backend;
  Tensor: TensorConstructor;
  hasFloat16?: boolean;
  /** With `staysOnDevice`, its outputs can only be fed to another graph, and must be disposed of. */
  openGraph(graph: ModelFile, weights: ModelFile[], outputs?: { staysOnDevice: boolean }): Promise<Graph>;
  /** To be awaited between two runs of one call, so that more urgent work waits for one run at most. */
  makeWay?(): ReturnType<WorkQueue['makeWay']>;
}

/** What a model that fails its self-check is refused with. */
export function wrongResults(): DiaryError {
  return new DiaryError('model-unavailable', 'It gave wrong results for its test sentences.');
}

export function webRuntime(
  ort: typeof import('onnxruntime-web'),
  source: PackSource,
  backend: Backend,
  options?: InferenceSession.SessionOptions,
): Runtime {
  // Overlapping runs throw.
  const inTurn = oneAtATime();
  async function openGraph(...[graph, weights, results]: Parameters<Runtime['openGraph']>): Promise<Graph> {
    const read = weights.map(async (file) => ({ path: file.path, data: await source.read(file) }));
    const session = await ort.InferenceSession.create(await source.read(graph), {
      // One provider only: given two, the runtime falls back in silence and the app would not know its back end.
      executionProviders: [backend],
      externalData: await Promise.all(read),
      ...(results?.staysOnDevice && backend === 'webgpu' && { preferredOutputLocation: 'gpu-buffer' }),
      ...options,
    });
    return (feeds, outputs) => inTurn(() => session.run(feeds, outputs));
  }
  return { ...source, backend, Tensor: ort.Tensor, openGraph };
}
