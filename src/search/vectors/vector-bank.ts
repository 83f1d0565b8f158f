import { DIMENSIONS, TOKEN_BYTES } from '../../memory/encoding.ts';
import { KERNELS_BASE64 } from './kernel-bytes.ts';
import { INT8_LIMIT, INT16_LIMIT, quantize } from './quantize.ts';

interface Kernels {
  dots(query: number, vectors: number, count: number, out: number): void;
  unpackSigns(bits: number, count: number, out: number): void;
}

const PAGE_BYTES = 65_536;
/** Vectors scanned by one call of the kernel; its results stay in the processor's cache. */
const CHUNK_VECTORS = 4096;
// The WASM memory holds the query, then one chunk's results, then the vectors.
const QUERY_AT = 0;
const RESULTS_AT = DIMENSIONS * 2;
const VECTORS_AT = RESULTS_AT + CHUNK_VECTORS * 4;
/** The step at which a vector of signs has unit length. */
const SIGN_STEP = 1 / Math.sqrt(DIMENSIONS);

let compiled: WebAssembly.Module | undefined;

function instantiate(memory: WebAssembly.Memory): Kernels {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNELS_BASE64), (byte) => byte.charCodeAt(0)));
  return new WebAssembly.Instance(compiled, { host: { memory } }).exports as unknown as Kernels;
}

/** A growing list of int8 vectors inside WASM memory, where the SIMD kernel can scan them. */
export class VectorBank {
  #count = 0;
  #steps = new Float32Array(0);
  readonly #memory = new WebAssembly.Memory({ initial: 1 });
  readonly #kernels = instantiate(this.#memory);

  get count(): number {
    return this.#count;
  }

  /** Makes room for this many vectors in all. */
  reserve(capacity: number): void {
    if (capacity <= this.#steps.length) return;
    const steps = new Float32Array(Math.max(capacity, Math.ceil(this.#steps.length * 1.25)));
    steps.set(this.#steps);
    this.#steps = steps;
    const pages = Math.ceil((VECTORS_AT + steps.length * DIMENSIONS) / PAGE_BYTES);
    this.#memory.grow(pages - this.#memory.buffer.byteLength / PAGE_BYTES);
  }

  truncate(count: number): void {
    this.#count = count;
  }

  push(vector: Float32Array): void {
    this.reserve(this.#count + 1);
    this.#steps[this.#count] = quantize(vector, this.values(this.#count, this.#count + 1), INT8_LIMIT);
    this.#count += 1;
  }

  pushQuantized(values: Int8Array, steps: Float32Array): void {
    this.reserve(this.#count + steps.length);
    this.values(this.#count, this.#count + steps.length).set(values);
    this.#steps.set(steps, this.#count);
    this.#count += steps.length;
  }

  /** Adds a unit vector for every `TOKEN_BYTES` of sign bits. */
  pushSigns(bits: Uint8Array): void {
    const end = this.#count + bits.length / TOKEN_BYTES;
    // The bits wait just past the place where they are unpacked.
    this.reserve(end + Math.ceil(bits.length / DIMENSIONS));
    const bitsAt = VECTORS_AT + end * DIMENSIONS;
    new Uint8Array(this.#memory.buffer, bitsAt, bits.length).set(bits);
    this.#kernels.unpackSigns(bitsAt, bits.length, VECTORS_AT + this.#count * DIMENSIONS);
    this.#steps.fill(SIGN_STEP, this.#count, end);
    this.#count = end;
  }

  copy(from: number, to: number): void {
    this.values(to, to + 1).set(this.values(from, from + 1));
    this.#steps[to] = this.#steps[from] as number;
  }

  /** A view, good until the bank next grows. */
  values(from: number, to: number): Int8Array {
    return new Int8Array(this.#memory.buffer, VECTORS_AT + from * DIMENSIONS, (to - from) * DIMENSIONS);
  }

  steps(from: number, to: number): Float32Array {
    return this.#steps.subarray(from, to);
  }

  vector(index: number): Float32Array {
    const vector = new Float32Array(this.values(index, index + 1));
    const step = this.#steps[index] as number;
    for (let at = 0; at < DIMENSIONS; at++) (vector[at] as number) *= step;
    return vector;
  }

  /** The query's dot product with one vector. */
  product(query: Float32Array, index: number): number {
    const values = this.values(index, index + 1);
    let sum = 0;
    for (let at = 0; at < DIMENSIONS; at++) sum += (values[at] as number) * (query[at] as number);
    return sum * (this.#steps[index] as number);
  }

  /** The query's dot product with some of the vectors. */
  products(query: Float32Array, indexes: number[]): number[] {
    const { queryStep, results } = this.#load(query);
    return indexes.map((index) => {
      this.#kernels.dots(QUERY_AT, VECTORS_AT + index * DIMENSIONS, 1, RESULTS_AT);
      return (results[0] as number) * (this.#steps[index] as number) * queryStep;
    });
  }

  /** The query's dot product with every vector. */
  scan(query: Float32Array): Float32Array {
    const { queryStep, results } = this.#load(query);
    const steps = this.#steps;
    const products = new Float32Array(this.#count);
    for (let first = 0; first < products.length; first += CHUNK_VECTORS) {
      const count = Math.min(CHUNK_VECTORS, products.length - first);
      this.#kernels.dots(QUERY_AT, VECTORS_AT + first * DIMENSIONS, count, RESULTS_AT);
      for (let at = 0; at < count; at++) {
        products[first + at] = (results[at] as number) * (steps[first + at] as number) * queryStep;
      }
    }
    return products;
  }

  #load(query: Float32Array): { queryStep: number; results: Int32Array } {
    const { buffer } = this.#memory;
    const queryStep = quantize(query, new Int16Array(buffer, QUERY_AT, DIMENSIONS), INT16_LIMIT);
    return { queryStep, results: new Int32Array(buffer, RESULTS_AT, CHUNK_VECTORS) };
  }
}
