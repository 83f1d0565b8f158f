import type { Tensor } from 'onnxruntime-common';
import type { Graph, Runtime } from '../runtime.ts';
import { SAMPLE_RATE } from './hearing.ts';
import type { SpeechManifest } from './manifest.ts';
import { TICKS_PER_SECOND } from './tokens.ts';

/** Few enough that a search, which waits for one run, is not held up. */
const ROWS_PER_RUN = { wasm: 250, webgpu: 1500 };

/** Takes the next token of a transcript, and gives the logits of the one after it. */
export type Step = (token: number) => Promise<Float32Array>;

/** Encodes samples, padded with silence to `seconds`, and lends `write` a decoder that has heard them. */
export type Network = <T>(
  samples: Float32Array,
  seconds: number,
  write: (step: Step) => Promise<T>,
) => Promise<T>;

type Tensors = Record<string, Tensor>;

export async function openNetwork(runtime: Runtime, manifest: SpeechManifest): Promise<Network> {
  const { Tensor, backend } = runtime;
  const { width, weights } = manifest;
  const files = manifest.graphs[backend];
  const namesOf = (stem: string): string[] => files.layers.map((_, layer) => `${stem}.${layer}`);
  const [soundNames, pasts, presents] = [
    [...namesOf('keys'), ...namesOf('values')],
    namesOf('past'),
    namesOf('present'),
  ];

  // The largest first: the room that it needs only while loading then serves the others.
  const step = await runtime.openGraph(files.step, weights);
  const bridge = await runtime.openGraph(files.bridge, weights, { staysOnDevice: true });
  const stem = await runtime.openGraph(files.stem, weights);
  const layers: Graph[] = [];
  for (const file of files.layers) layers.push(await runtime.openGraph(file, weights));

  const rowsOf = (data: Float32Array, rowWidth: number): Tensor =>
    new Tensor('float32', data, [1, data.length / rowWidth, rowWidth]);
  const floats = (tensor: Tensor | undefined): Float32Array => tensor?.data as Float32Array;
  async function run(graph: Graph, feeds: Tensors, outputs: string[]): Promise<Tensors> {
    await runtime.makeWay?.();
    return graph(feeds, outputs);
  }

  async function encode(samples: Float32Array, seconds: number): Promise<Tensors> {
    const rows = seconds * TICKS_PER_SECOND;
    const padded = new Float32Array(seconds * SAMPLE_RATE);
    padded.set(samples);
    const positions = Int32Array.from({ length: rows }, (_, row) => row);
    const feeds = {
      samples: new Tensor('float32', padded, [1, 1, padded.length]),
      positions: new Tensor('int32', positions, [1, rows]),
    };
    const first = await run(stem, feeds, ['next', 'nextKv']);
    const states = floats(first.next);
    let [kv, nextKv] = [floats(first.nextKv), floats(first.nextKv).slice()] as [Float32Array, Float32Array];
    for (const layer of layers) {
      const outputs = layer === layers.at(-1) ? ['next'] : ['next', 'nextKv'];
      for (let row = 0; row < rows; row += ROWS_PER_RUN[backend]) {
        const part = states.subarray(row * width, (row + ROWS_PER_RUN[backend]) * width);
        const done = await run(layer, { states: rowsOf(part, width), kv: rowsOf(kv, 2 * width) }, outputs);
        part.set(floats(done.next));
        if (done.nextKv) nextKv.set(floats(done.nextKv), row * 2 * width);
      }
      [kv, nextKv] = [nextKv, kv];
    }
    return run(bridge, { states: rowsOf(states, width) }, soundNames);
  }

  return async (samples, seconds, write) => {
    const sound = await encode(samples, seconds);
    const past = Object.fromEntries(pasts.map((name) => [name, rowsOf(new Float32Array(), 2 * width)]));
    const one = (value: number): Tensor => new Tensor('int32', Int32Array.of(value), [1]);
    let position = 0;
    try {
      return await write(async (token) => {
        const feeds = { ...sound, ...past, token: one(token), position: one(position++) };
        const done = await run(step, feeds, ['logits', ...presents]);
        for (const [layer, name] of pasts.entries()) past[name] = done[presents[layer] as string] as Tensor;
        return floats(done.logits);
      });
    } finally {
      for (const tensor of Object.values(sound)) tensor.dispose();
    }
  };
}
