import type { Backend } from '../../src/models/status.ts';
import { ELEMENT_TYPES, OnnxGraph, type StoredTensor } from './onnx.ts';

export const ABSENT = '';
/** Keeps a token of zeros from being divided by zero. */
const LEAST_PEAK = 1e-6;

export interface ProductOptions {
  /** Channels so much larger than the rest that they would use up the int8 range. They stay in float32. */
  outliers?: number[];
  /** Whether the layers compute in float16. Their weights are narrowed when the graph is loaded. */
  isHalf?: boolean;
}

/** A graph with its stored weights, and the products with them in the operators of one back end. */
export class Products {
  readonly graph = new OnnxGraph();
  protected readonly backend: Backend;
  readonly #tensors: Map<string, StoredTensor>;
  readonly #outliers: number[];
  readonly #isHalf: boolean;
  readonly #floatMatrices = new Map<string, string>();

  constructor(
    backend: Backend,
    tensors: Map<string, StoredTensor>,
    { outliers = [], isHalf = false }: ProductOptions,
  ) {
    this.backend = backend;
    this.#tensors = tensors;
    this.#outliers = outliers;
    this.#isHalf = isHalf;
  }

  has(name: string): boolean {
    return this.#tensors.has(name);
  }

  weight(name: string): string {
    return this.graph.stored(this.#tensor(name));
  }

  /** A float32 value in the type that the layers compute in. */
  narrow(value: string): string {
    return this.#isHalf ? this.graph.op('Cast', [value], { to: ELEMENT_TYPES.float16 }) : value;
  }

  widened(value: string): string {
    return this.#isHalf ? this.graph.op('Cast', [value], { to: ELEMENT_TYPES.float32 }) : value;
  }

  /** With a matrix that is stored in float32. */
  linear(name: string, input: string): string {
    const product = this.graph.op('MatMul', [input, this.weight(`${name}.weight`)]);
    return this.#add(product, this.#bias(name));
  }

  /** With an int8 matrix, and its bias if it has one. */
  dense(name: string, input: string): string {
    const { graph } = this;
    const bias = this.#bias(name);
    if (this.backend === 'webgpu')
      return this.#add(graph.op('MatMul', [input, this.floatMatrix(name)]), bias && this.narrow(bias));
    if (!this.has(`${name}.outliers`)) return this.#inIntegers(name, input, bias);

    const [width = 0] = this.#tensor(`${name}.values`).dims;
    const isOrdinary = Array.from({ length: width }, (_, channel) =>
      Number(!this.#outliers.includes(channel)),
    );
    const ordinary = this.#inIntegers(name, graph.op('Mul', [input, graph.floats(isOrdinary, [width])]));
    const outliers = graph.op('Gather', [input, graph.integers(this.#outliers)], { axis: 2 });
    const exact = graph.op('MatMul', [outliers, this.weight(`${name}.outliers`)]);
    return this.#add(graph.op('Add', [ordinary, exact]), bias);
  }

  /** The same, as inputs for an operator that can add a bias. On WebGPU that saves a dispatch. */
  denseAndBias(name: string, input: string): [product: string, bias?: string] {
    if (this.backend === 'wasm') return [this.dense(name, input)];
    return [
      this.graph.op('MatMul', [input, this.floatMatrix(name)]),
      this.narrow(this.weight(`${name}.bias`)),
    ];
  }

  /** WASM gives a whole run one activation scale, at which a few large tokens would round the others away. */
  denseByToken(name: string, input: string): string {
    const { graph } = this;
    const largest = graph.op('ReduceMax', [graph.op('Abs', [input])], { axes: [-1] });
    const peak = graph.op('Add', [largest, graph.floats([LEAST_PEAK], [])]);
    const product = this.#inIntegers(name, graph.op('Div', [input, peak]));
    return this.#add(graph.op('Mul', [product, peak]), this.#bias(name));
  }

  #tensor(name: string): StoredTensor {
    const tensor = this.#tensors.get(name);
    if (!tensor) throw new Error(`No weights file holds ${name}.`);
    return tensor;
  }

  #bias(name: string): string | undefined {
    return this.has(`${name}.bias`) ? this.weight(`${name}.bias`) : undefined;
  }

  #add(value: string, bias: string | undefined): string {
    return bias ? this.graph.op('Add', [value, bias]) : value;
  }

  #inIntegers(name: string, input: string, bias?: string): string {
    const matrix = [this.weight(`${name}.values`), this.weight(`${name}.scales`)];
    return this.graph.op('ms.DynamicQuantizeMatMul', [input, ...matrix, ...(bias ? [ABSENT, bias] : [])]);
  }

  /** WebGPU has no integer product. The runtime folds this into a matrix of floats when it loads the graph. */
  protected floatMatrix(name: string): string {
    let matrix = this.#floatMatrices.get(name);
    if (matrix === undefined) {
      const values = this.graph.op('Cast', [this.weight(`${name}.values`)], { to: ELEMENT_TYPES.float32 });
      matrix = this.narrow(this.graph.op('Mul', [values, this.weight(`${name}.scales`)]));
      this.#floatMatrices.set(name, matrix);
    }
    return matrix;
  }
}
