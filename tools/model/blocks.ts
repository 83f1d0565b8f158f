import type { Backend } from '../../src/models/status.ts';
import { BASE_MODEL, DIMENSIONS } from './base-model.ts';
import { ELEMENT_TYPES, type StoredTensor } from './onnx.ts';
import { type ProductOptions, Products } from './products.ts';
import { EMBEDDING_BLOCK, EMBEDDING_ZERO } from './quantize.ts';
import { TABLE_PARTS } from './weights.ts';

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

export interface Architecture extends ProductOptions {
  width: number;
  heads: number;
  normEpsilon: number;
  /** Whether the feed-forward block's second product scales each token by itself. */
  scalesTokens?: boolean;
}

const E5: Architecture = { ...BASE_MODEL, width: DIMENSIONS };

/** The parts of a BERT layer, each written in the operators that are fast on one back end. */
export class Blocks extends Products {
  readonly #architecture: Architecture;
  #attentionBias: string | null = null;

  constructor(backend: Backend, tensors: Map<string, StoredTensor>, architecture = E5) {
    super(backend, tensors, architecture);
    this.#architecture = architecture;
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

  lookUp(ids: string): string {
    return this.backend === 'webgpu' ? this.#lookUpFused(ids) : this.#lookUpPlainly(ids);
  }

  embed(ids: string, positions: string): string {
    const words = this.lookUp(ids);
    const places = this.graph.op('Gather', [this.weight('positions.values'), positions]);
    return this.graph.op(
      'LayerNormalization',
      [this.graph.op('Add', [words, places]), ...this.#normWeights('embeddings.norm')],
      { epsilon: { float: this.#architecture.normEpsilon } },
    );
  }

  layer(layer: number, states: string, projections = this.project(layer, states)): string {
    const attended = this.attend(layer, states, projections);
    return this.close(layer, attended, this.feedForward(layer, attended));
  }

  project(layer: number, states: string): Projections {
    const [query, key, value] = this.graph.split(this.dense(`${layer}.qkv`, states), 3);
    return { query, key, value } as Projections;
  }

  /** Attention, its output product, and the residual with its norm. */
  attend(layer: number, states: string, projections: Projections): string {
    const heads = this.attention(projections);
    return this.#addAndNorm(`${layer}.mix.norm`, this.dense(`${layer}.mix`, heads), states);
  }

  attention(projections: Projections): string {
    return this.backend === 'webgpu' ? this.#attendPlainly(projections) : this.#attendFused(projections);
  }

  feedForward(layer: number, states: string): string {
    // The tanh form saves WASM about 5%, and its error is far below that of the int8 products around it.
    const gelu = this.backend === 'wasm' ? 'ms.FastGelu' : 'ms.Gelu';
    const wide = this.graph.op(gelu, [this.dense(`${layer}.up`, states)]);
    const name = `${layer}.down`;
    return this.#architecture.scalesTokens ? this.denseByToken(name, wide) : this.dense(name, wide);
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
    const parts = TABLE_PARTS.filter((name) => this.has(name)).map((name) =>
      graph.op('Cast', [graph.op('Gather', [this.weight(name), ids])], { to: ELEMENT_TYPES.float32 }),
    );
    const unsigned = parts.length > 1 ? graph.op('Concat', parts, { axis: -1 }) : (parts[0] as string);
    const values = graph.op('Sub', [unsigned, graph.floats([EMBEDDING_ZERO], [])]);
    const scales = this.#reshapeTokens(graph.op('Gather', [this.weight('words.scales'), ids]), -1, 1);
    return this.#reshapeTokens(
      graph.op('Mul', [this.#reshapeTokens(values, -1, EMBEDDING_BLOCK), scales]),
      this.#architecture.width,
    );
  }

  #attendFused({ query, key, value }: Projections): string {
    return this.graph.op('ms.MultiHeadAttention', [query, key, value], {
      num_heads: this.#architecture.heads,
    });
  }

  /** WebGPU's MultiHeadAttention gives wrong values on Chromium's software adapter (onnxruntime-web 1.30). */
  #attendPlainly({ query, key, value }: Projections): string {
    const { graph } = this;
    const { width, heads } = this.#architecture;
    const byHead = (states: string, perm: number[]): string =>
      graph.op('Transpose', [this.#reshapeTokens(states, heads, width / heads)], { perm });
    const scaled = graph.op('Mul', [query, graph.floats([(width / heads) ** -0.5], [])]);
    let scores = graph.op('MatMul', [byHead(scaled, HEADS_FIRST), byHead(key, TOKENS_LAST)]);
    if (this.#attentionBias !== null) scores = graph.op('Add', [scores, this.#attentionBias]);
    const mixed = graph.op('MatMul', [
      graph.op('Softmax', [scores], { axis: -1 }),
      byHead(value, HEADS_FIRST),
    ]);
    return this.#reshapeTokens(graph.op('Transpose', [mixed], { perm: HEADS_FIRST }), width);
  }

  /** Keeps the axes of texts and tokens, and gives each token's values a new shape. */
  #reshapeTokens(value: string, ...shape: number[]): string {
    return this.graph.op('Reshape', [value, this.graph.integers([0, 0, ...shape])]);
  }

  #addAndNorm(name: string, update: string, states: string): string {
    return this.graph.op('ms.SkipLayerNormalization', [update, states, ...this.#normWeights(name)], {
      epsilon: { float: this.#architecture.normEpsilon },
    });
  }

  #normWeights(name: string): string[] {
    return [this.weight(`${name}.weight`), this.weight(`${name}.bias`)];
  }
}
