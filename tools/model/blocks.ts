import type { Backend } from '../../src/models/status.ts';
import { BASE_MODEL, DIMENSIONS } from './base-model.ts';
import { ELEMENT_TYPES, OnnxGraph, type StoredTensor } from './onnx.ts';
import { EMBEDDING_BLOCK, EMBEDDING_ZERO } from './quantize.ts';

const ABSENT = '';
const HEAD_WIDTH = DIMENSIONS / BASE_MODEL.heads;
/** Orders for the axes [text, token, head, width]. */
const HEADS_FIRST = [0, 2, 1, 3];
const TOKENS_LAST = [0, 2, 3, 1];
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

  /** From here on, attention ignores the tokens that the mask leaves out. */
  hidePadding(mask: string): void {
    const { graph } = this;
    const isPadding = graph.op('Sub', [
      graph.floats([1], []),
      graph.op('Unsqueeze', [mask, graph.integers([1])]),
    ]);
    this.#attentionBias = graph.op('Mul', [isPadding, graph.floats([-PADDING_PENALTY], [])]);
  }

  embed(ids: string, positions: string): string {
    const words = this.#backend === 'webgpu' ? this.#lookUpFused(ids) : this.#lookUpPlainly(ids);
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
  attend(layer: number, states: string, projections: Projections): string {
    const heads =
      this.#backend === 'webgpu' ? this.#attendPlainly(projections) : this.#attendFused(projections);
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

  /** Under WebGPU, a plain Gather of bytes would be placed on the processor. */
  #lookUpFused(ids: string): string {
    return this.graph.op(
      'ms.GatherBlockQuantized',
      [this.weight('words.values'), ids, this.weight('words.scales')],
      { bits: 8, block_size: EMBEDDING_BLOCK, gather_axis: 0, quantize_axis: 1 },
    );
  }

  /** The WebGPU runtime, which must be able to run the WASM graph too, has no fused look-up for the processor. */
  #lookUpPlainly(ids: string): string {
    const { graph } = this;
    const bytes = graph.op('Gather', [this.weight('words.values'), ids]);
    const unsigned = graph.op('Cast', [bytes], { to: ELEMENT_TYPES.float32 });
    const values = graph.op('Sub', [unsigned, graph.floats([EMBEDDING_ZERO], [])]);
    const scales = this.#reshapeTokens(graph.op('Gather', [this.weight('words.scales'), ids]), -1, 1);
    return this.#reshapeTokens(
      graph.op('Mul', [this.#reshapeTokens(values, -1, EMBEDDING_BLOCK), scales]),
      DIMENSIONS,
    );
  }

  #attendFused({ query, key, value }: Projections): string {
    return this.graph.op('ms.MultiHeadAttention', [query, key, value], { num_heads: BASE_MODEL.heads });
  }

  /** WebGPU's MultiHeadAttention gives wrong values on Chromium's software adapter (onnxruntime-web 1.30). */
  #attendPlainly({ query, key, value }: Projections): string {
    const { graph } = this;
    const byHead = (states: string, perm: number[]): string =>
      graph.op('Transpose', [this.#reshapeTokens(states, BASE_MODEL.heads, HEAD_WIDTH)], { perm });
    const scaled = graph.op('Mul', [query, graph.floats([HEAD_WIDTH ** -0.5], [])]);
    let scores = graph.op('MatMul', [byHead(scaled, HEADS_FIRST), byHead(key, TOKENS_LAST)]);
    if (this.#attentionBias !== null) scores = graph.op('Add', [scores, this.#attentionBias]);
    const mixed = graph.op('MatMul', [
      graph.op('Softmax', [scores], { axis: -1 }),
      byHead(value, HEADS_FIRST),
    ]);
    return this.#reshapeTokens(graph.op('Transpose', [mixed], { perm: HEADS_FIRST }), DIMENSIONS);
  }

  /** Keeps the axes of texts and tokens, and gives each token's values a new shape. */
  #reshapeTokens(value: string, ...shape: number[]): string {
    return this.graph.op('Reshape', [value, this.graph.integers([0, 0, ...shape])]);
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
