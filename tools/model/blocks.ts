import type { Backend } from '../../src/encoder/manifest.ts';
import { BASE_MODEL } from './base-model.ts';
import { ELEMENT_TYPES, OnnxGraph, type StoredTensor } from './onnx.ts';
import { EMBEDDING_BLOCK } from './quantize.ts';

const ABSENT = '';
/** Added to a padded token's attention score, which softmax then turns into zero. */
const PADDING_PENALTY = 10_000;

export interface Projections {
  query: string;
  key: string;
  value: string;
}

/** The parts of a BERT layer, each written in the operators that are fast on one back end. */
export class Blocks {
  readonly graph = new OnnxGraph();
  readonly #backend: Backend;
  readonly #tensors: Map<string, StoredTensor>;
  readonly #floatMatrices = new Map<string, string>();
  #attentionBias: string | null = null;

  constructor(backend: Backend, tensors: Map<string, StoredTensor>) {
    this.#backend = backend;
    this.#tensors = tensors;
  }

  weight(name: string): string {
    const tensor = this.#tensors.get(name);
    if (!tensor) throw new Error(`No weights file holds ${name}.`);
    return this.graph.stored(tensor);
  }

  /** WebGPU's attention throws on a key mask, so padding goes in as a bias of [B, 1, S, S]. */
  hidePadding(mask: string): void {
    const { graph } = this;
    const keys = graph.op('Unsqueeze', [mask, graph.integers([1])]);
    const isPadding = graph.op('Sub', [graph.floats([1], []), keys]);
    const penalties = graph.op('Mul', [isPadding, graph.floats([-PADDING_PENALTY], [])]);
    // Multiplying by the mask along the other axis spreads the penalties over every real token's row.
    this.#attentionBias = graph.op('Mul', [penalties, graph.op('Transpose', [keys], { perm: [0, 1, 3, 2] })]);
  }

  embed(ids: string, positions: string): string {
    const words = this.graph.op(
      'ms.GatherBlockQuantized',
      [this.weight('words.values'), ids, this.weight('words.scales')],
      { bits: 8, block_size: EMBEDDING_BLOCK, gather_axis: 0, quantize_axis: 1 },
    );
    const places = this.graph.op('Gather', [this.weight('positions.values'), positions]);
    return this.graph.op(
      'LayerNormalization',
      [this.graph.op('Add', [words, places]), ...this.#normWeights('embeddings.norm')],
      { epsilon: { float: BASE_MODEL.normEpsilon } },
    );
  }

  project(layer: number, states: string): Projections {
    const [query, key, value] = this.graph.split(this.#dense(`${layer}.qkv`, states), 3);
    return { query, key, value } as Projections;
  }

  /** Attention, its output product, and the residual with its norm. */
  attend(layer: number, states: string, { query, key, value }: Projections): string {
    const padding = this.#attentionBias === null ? [] : [ABSENT, ABSENT, this.#attentionBias];
    const heads = this.graph.op('ms.MultiHeadAttention', [query, key, value, ...padding], {
      num_heads: BASE_MODEL.heads,
    });
    return this.#addAndNorm(`${layer}.mix.norm`, this.#dense(`${layer}.mix`, heads), states);
  }

  feedForward(layer: number, states: string): string {
    // The tanh form saves WASM about 5%, and its error is far below that of the int8 products around it.
    const gelu = this.#backend === 'wasm' ? 'ms.FastGelu' : 'ms.Gelu';
    return this.#dense(`${layer}.down`, this.graph.op(gelu, [this.#dense(`${layer}.up`, states)]));
  }

  close(layer: number, attended: string, update: string): string {
    return this.#addAndNorm(`${layer}.down.norm`, update, attended);
  }

  #dense(name: string, input: string): string {
    const bias = this.weight(`${name}.bias`);
    if (this.#backend === 'webgpu') {
      return this.graph.op('Add', [this.graph.op('MatMul', [input, this.#floatMatrix(name)]), bias]);
    }
    const matrix = [this.weight(`${name}.values`), this.weight(`${name}.scales`)];
    return this.graph.op('ms.DynamicQuantizeMatMul', [input, ...matrix, ABSENT, bias]);
  }

  /** WebGPU has no integer product. The runtime folds this into a float32 matrix when it loads the graph. */
  #floatMatrix(name: string): string {
    let matrix = this.#floatMatrices.get(name);
    if (matrix === undefined) {
      const values = this.graph.op('Cast', [this.weight(`${name}.values`)], { to: ELEMENT_TYPES.float32 });
      matrix = this.graph.op('Mul', [values, this.weight(`${name}.scales`)]);
      this.#floatMatrices.set(name, matrix);
    }
    return matrix;
  }

  #addAndNorm(name: string, update: string, states: string): string {
    return this.graph.op('ms.SkipLayerNormalization', [update, states, ...this.#normWeights(name)], {
      epsilon: { float: BASE_MODEL.normEpsilon },
    });
  }

  #normWeights(name: string): string[] {
    return [this.weight(`${name}.weight`), this.weight(`${name}.bias`)];
  }
}
