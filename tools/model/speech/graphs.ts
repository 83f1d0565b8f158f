import { range } from 'es-toolkit';
import type { SpeechGraphs } from '../../../src/models/speech/manifest.ts';
import type { Backend } from '../../../src/models/status.ts';
import { Blocks } from '../blocks.ts';
import { ELEMENT_TYPES, type StoredTensor } from '../onnx.ts';
import { WHISPER } from './source.ts';
import { spectrumOf } from './spectrum.ts';
import { TOKEN_TABLES } from './weights.ts';

const { layers, width, heads } = WHISPER;
const HEAD_WIDTH = width / heads;

/** The parts of a Whisper layer, whose norms come before their blocks. */
class WhisperBlocks extends Blocks {
  norm(name: string, states: string): string {
    return this.graph.op('LayerNormalization', [states, ...this.pair(`${name}.norm`)], {
      epsilon: { float: WHISPER.normEpsilon },
    });
  }

  pair(name: string): string[] {
    return [this.weight(`${name}.weight`), this.weight(`${name}.bias`)];
  }

  /** Adds to `states` what they find among some keys and values, which lie side by side. */
  attendTo(name: string, states: string, normed: string, kv: string): string {
    const [key = '', value = ''] = this.graph.split(kv, 2);
    const found = this.attention({ query: this.dense(`${name}.query`, normed), key, value });
    return this.graph.op('Add', [states, this.dense(`${name}.mix`, found)]);
  }

  widen(name: string, states: string): string {
    const wide = this.graph.op('ms.Gelu', [this.dense(`${name}.up`, this.norm(`${name}.up`, states))]);
    const down = `${name}.down`;
    const update = this.backend === 'wasm' ? this.denseByToken(down, wide) : this.dense(down, wide);
    return this.graph.op('Add', [states, update]);
  }

  reshape(value: string, ...shape: number[]): string {
    return this.graph.op('Reshape', [value, this.graph.integers(shape)]);
  }

  /** Ends a stage of the encoder, with the keys and values that the next layer will need of these rows. */
  handOn(states: string, nextLayer: number): void {
    const isLast = nextLayer === layers;
    const name = `encoder.${nextLayer}.own`;
    this.graph.output('next', isLast ? this.norm('encoder', states) : states, [1, 'rows', width]);
    if (!isLast)
      this.graph.output('nextKv', this.dense(`${name}.kv`, this.norm(name, states)), [1, 'rows', 2 * width]);
  }

  tokenState(token: string): string {
    const { graph } = this;
    const parts = TOKEN_TABLES.map((name) => {
      if (this.backend === 'webgpu') return graph.op('Gather', [this.floatMatrix(name), token], { axis: 1 });
      const values = graph.op('Gather', [this.weight(`${name}.values`), token], { axis: 1 });
      const scale = graph.op('Gather', [this.weight(`${name}.scales`), token]);
      return graph.op('Mul', [graph.op('Cast', [values], { to: ELEMENT_TYPES.float32 }), scale]);
    });
    return this.reshape(graph.op('Concat', parts, { axis: 0 }), 1, 1, width);
  }
}

function stem(blocks: WhisperBlocks): void {
  const { graph } = blocks;
  const convolve = (name: string, input: string, stride: number): string =>
    graph.op('ms.Gelu', [
      graph.op('Conv', [input, ...blocks.pair(name)], { strides: [stride], pads: [1, 1] }),
    ]);
  const spectrum = spectrumOf(blocks, graph.input('samples', 'float32', [1, 1, 'samples']));
  const channels = convolve('conv2', convolve('conv1', spectrum, 1), 2);
  const positions = graph.input('positions', 'int32', [1, 'rows']);
  const places = graph.op('Gather', [blocks.weight('encoder.positions'), positions]);
  blocks.handOn(graph.op('Add', [graph.op('Transpose', [channels], { perm: [0, 2, 1] }), places]), 0);
}

/** Takes any of the window's rows, with the keys and values of them all. */
function encoderLayer(blocks: WhisperBlocks, layer: number): void {
  const { graph } = blocks;
  const name = `encoder.${layer}`;
  const states = graph.input('states', 'float32', [1, 'rows', width]);
  const kv = graph.input('kv', 'float32', [1, 'all', 2 * width]);
  const attended = blocks.attendTo(`${name}.own`, states, blocks.norm(`${name}.own`, states), kv);
  blocks.handOn(blocks.widen(name, attended), layer + 1);
}

/** What each layer of the decoder will hear, laid out by head so that no step has to turn it. */
function bridge(blocks: WhisperBlocks): void {
  const { graph } = blocks;
  const states = graph.input('states', 'float32', [1, 'all', width]);
  const byHead = (value: string, perm: number[]): string =>
    graph.op('Transpose', [blocks.reshape(value, -1, heads, HEAD_WIDTH)], { perm });
  for (const layer of range(layers)) {
    const [keys = '', values = ''] = graph.split(blocks.dense(`decoder.${layer}.sound.kv`, states), 2);
    graph.output(`keys.${layer}`, byHead(keys, [1, 2, 0]), [heads, HEAD_WIDTH, 'all']);
    graph.output(`values.${layer}`, byHead(values, [1, 0, 2]), [heads, 'all', HEAD_WIDTH]);
  }
}

function listen(blocks: WhisperBlocks, layer: number, state: string): string {
  const { graph } = blocks;
  const name = `decoder.${layer}.sound`;
  const keys = graph.input(`keys.${layer}`, 'float32', [heads, HEAD_WIDTH, 'all']);
  const values = graph.input(`values.${layer}`, 'float32', [heads, 'all', HEAD_WIDTH]);
  const query = blocks.reshape(blocks.dense(`${name}.query`, blocks.norm(name, state)), heads, 1, HEAD_WIDTH);
  const scores = graph.op('MatMul', [graph.op('Mul', [query, graph.floats([HEAD_WIDTH ** -0.5], [])]), keys]);
  const found = graph.op('MatMul', [graph.op('Softmax', [scores], { axis: -1 }), values]);
  return graph.op('Add', [state, blocks.dense(`${name}.mix`, blocks.reshape(found, 1, 1, width))]);
}

/** One token, which needs no mask. */
function step(blocks: WhisperBlocks): void {
  const { graph } = blocks;
  const place = graph.op('Gather', [
    blocks.weight('decoder.positions'),
    graph.input('position', 'int32', [1]),
  ]);
  let state = graph.op('Add', [blocks.tokenState(graph.input('token', 'int32', [1])), place]);
  for (const layer of range(layers)) {
    const name = `decoder.${layer}`;
    const normed = blocks.norm(`${name}.own`, state);
    const past = graph.input(`past.${layer}`, 'float32', [1, 'past', 2 * width]);
    const kv = graph.op('Concat', [past, blocks.dense(`${name}.own.kv`, normed)], { axis: 1 });
    graph.output(`present.${layer}`, kv, [1, 'present', 2 * width]);
    state = blocks.widen(name, listen(blocks, layer, blocks.attendTo(`${name}.own`, state, normed, kv)));
  }
  const parts = graph.split(blocks.norm('decoder', state), TOKEN_TABLES.length);
  const scores = TOKEN_TABLES.map((name, part) => blocks.dense(name, parts[part] as string));
  graph.output('logits', graph.op('Add', scores), [1, 1, 'tokens']);
}

/** Many small graphs, since a search must wait for whichever is running. */
export function buildSpeechGraphs<T>(
  backend: Backend,
  tensors: Map<string, StoredTensor>,
  keep: (content: Uint8Array) => T,
): SpeechGraphs<T> {
  function build(write: (blocks: WhisperBlocks) => void): T {
    const blocks = new WhisperBlocks(backend, tensors, WHISPER);
    write(blocks);
    return keep(blocks.graph.toBytes('whenabouts-speech'));
  }
  return {
    stem: build(stem),
    layers: range(layers).map((layer) => build((blocks) => encoderLayer(blocks, layer))),
    bridge: build(bridge),
    step: build(step),
  };
}
