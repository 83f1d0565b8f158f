import type { Backend } from '../../src/models/status.ts';
import { BASE_MODEL, DIMENSIONS } from './base-model.ts';
import { ELEMENT_TYPES, type StoredTensor } from './onnx.ts';
import { ABSENT, type ProductOptions, Products } from './products.ts';
import { EMBEDDING_BLOCK, EMBEDDING_ZERO } from './quantize.ts';
import { TABLE_PARTS } from './weights.ts';

/** Added to a padded token's attention score, which softmax then turns into zero. */
const PADDING_PENALTY = 10_000;

export interface Projections {
  query: string;
  key: string;
  value: string;
}

/** What a block adds to the states, and the bias that it still lacks. */
type Update = [update: string, bias?: string];

export interface Architecture extends ProductOptions {
  width: number;
  heads: number;
  normEpsilon: number;
  /** Whether the feed-forward block's second product scales each token by itself. */
  scalesTokens?: boolean;
}

export const E5: Architecture = { ...BASE_MODEL, width: DIMENSIONS };

/** The parts of a BERT layer, each written in the operators that are fast on one back end. */
export class Blocks extends Products {
  readonly #architecture: Architecture;
  /** What is added to attention scores, if anything is. */
  #padding: [] | [string] = [];

  constructor(backend: Backend, tensors: Map<string, StoredTensor>, architecture = E5) {
    super(backend, tensors, architecture);
    this.#architecture = architecture;
  }

  /** From here on, attention ignores the tokens that the mask leaves out. */
  hidePadding(mask: string): void {
    const { graph } = this;
    const along = (axis: number): string => graph.op('Unsqueeze', [mask, graph.integers([axis])]);
    const isHidden = graph.op('Sub', [graph.floats([1], []), along(2)]);
    // The operators want a penalty for every pair of tokens. What a padded token itself attends to is never read.
    const penalties = graph.op('Mul', [along(3), graph.floats([-PADDING_PENALTY], [])]);
    this.#padding = [this.narrow(graph.op('Mul', [isHidden, penalties]))];
  }

  lookUp(ids: string): string {
    return this.backend === 'webgpu' ? this.#lookUpFused(ids) : this.#lookUpPlainly(ids);
  }

  embed(ids: string, positions: string): string {
    const words = this.lookUp(ids);
    const places = this.graph.op('Gather', [this.weight('positions.values'), positions]);
    return this.graph.op(
      'LayerNormalization',
      [this.narrow(this.graph.op('Add', [words, places])), ...this.#normWeights('embeddings.norm')],
      { epsilon: { float: this.#architecture.normEpsilon } },
    );
  }

  /** `projections` are for a caller that changes them. */
  layer(layer: number, states: string, projections?: Projections): string {
    const attended = this.attend(layer, states, projections);
    return this.close(layer, attended, this.feedForward(layer, attended));
  }

  project(layer: number, states: string): Projections {
    const [query, key, value] = this.graph.split(this.dense(`${layer}.qkv`, states), 3);
    return { query, key, value } as Projections;
  }

  /** Attention, its output product, and the residual with its norm. */
  attend(layer: number, states: string, projections?: Projections): string {
    const heads = projections ? this.attention(projections) : this.#selfAttention(layer, states);
    return this.#addAndNorm(`${layer}.mix.norm`, this.denseAndBias(`${layer}.mix`, heads), states);
  }

  attention({ query, key, value }: Projections): string {
    const padding = this.#padding.flatMap((penalties) => [ABSENT, ABSENT, penalties]);
    return this.graph.op('ms.MultiHeadAttention', [query, key, value, ...padding], {
      num_heads: this.#architecture.heads,
    });
  }

  feedForward(layer: number, states: string): Update {
    const [product, bias] = this.denseAndBias(`${layer}.up`, states);
    // The tanh form saves WASM about 5%, and its error is far below that of the int8 products around it.
    const wide = bias
      ? this.graph.op('ms.BiasGelu', [product, bias])
      : this.graph.op('ms.FastGelu', [product]);
    const name = `${layer}.down`;
    return this.#architecture.scalesTokens ? [this.denseByToken(name, wide)] : this.denseAndBias(name, wide);
  }

  close(layer: number, attended: string, update: Update): string {
    return this.#addAndNorm(`${layer}.down.norm`, update, attended);
  }

  /** On WebGPU one operator projects and attends, in four dispatches. */
  #selfAttention(layer: number, states: string): string {
    if (this.backend === 'wasm') return this.attention(this.project(layer, states));
    const weights = [this.floatMatrix(`${layer}.qkv`), this.narrow(this.weight(`${layer}.qkv.bias`))];
    return this.graph.op('ms.Attention', [states, ...weights, ABSENT, ABSENT, ...this.#padding], {
      num_heads: this.#architecture.heads,
    });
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

  /** Keeps the axes of texts and tokens, and gives each token's values a new shape. */
  #reshapeTokens(value: string, ...shape: number[]): string {
    return this.graph.op('Reshape', [value, this.graph.integers([0, 0, ...shape])]);
  }

  #addAndNorm(name: string, [update, bias]: Update, states: string): string {
    const inputs = [update, states, ...this.#normWeights(name), ...(bias ? [bias] : [])];
    return this.graph.op('ms.SkipLayerNormalization', inputs, {
      epsilon: { float: this.#architecture.normEpsilon },
    });
  }

  #normWeights(name: string): string[] {
    return ['weight', 'bias'].map((part) => this.narrow(this.weight(`${name}.${part}`)));
  }
}
