import { KERNELS_BASE64 } from './kernel-bytes.ts';
import { INT8_LIMIT, quantize } from './quantize.ts';

interface Kernels {
  dots(query: number, dimensions: number, vectors: number, count: number, out: number): void;
  unpackSigns(bits: number, count: number, out: number): void;
}

const PAGE_BYTES = 65_536;
/** Vectors scanned by one call of the kernel; its results stay in the processor's cache. */
const CHUNK_VECTORS = 4096;
// The WASM memory holds the query (room for 1,024 dimensions), then one chunk's results, then the vectors.
const QUERY_AT = 0;
const RESULTS_AT = 2048;
const VECTORS_AT = RESULTS_AT + CHUNK_VECTORS * 4;

let compiled: WebAssembly.Module | undefined;

function instantiate(memory: WebAssembly.Memory): Kernels {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNELS_BASE64), (byte) => byte.charCodeAt(0)));
  return new WebAssembly.Instance(compiled, { host: { memory } }).exports as unknown as Kernels;
}

interface Rounded {
  values: Int16Array;
  step: number;
}

function round(query: Float32Array): Rounded {
  // The largest int16 whose products with int8 values add up inside an int32.
  const limit = Math.min(2 ** 15 - 1, Math.floor(2 ** 31 / INT8_LIMIT / query.length));
  const values = new Int16Array(query.length);
  return { values, step: quantize(query, values, limit) };
}

/** A growing list of int8 vectors inside WASM memory, where the SIMD kernel can scan them. */
export class VectorBank {
  /** Those of the vectors that it holds. An empty bank takes any. */
  dimensions = 0;
  #count = 0;
  #steps = new Float32Array(0);
  readonly #memory = new WebAssembly.Memory({ initial: 1 });
  readonly #kernels = instantiate(this.#memory);
  #results = this.#viewResults();
  #loaded: Rounded | null = null;

  get count(): number {
    return this.#count;
  }

  /** Makes room for this many vectors in all. */
  reserve(capacity: number, dimensions: number): void {
    if (this.#count === 0) this.dimensions = dimensions;
    if (capacity > this.#steps.length) {
      const steps = new Float32Array(Math.max(capacity, Math.ceil(this.#steps.length * 1.25)));
      steps.set(this.#steps);
      this.#steps = steps;
    }
    const missingBytes = VECTORS_AT + this.#steps.length * this.dimensions - this.#memory.buffer.byteLength;
    if (missingBytes <= 0) return;
    this.#memory.grow(Math.ceil(missingBytes / PAGE_BYTES));
    this.#results = this.#viewResults();
  }

  truncate(count: number): void {
    this.#count = count;
  }

  push(vector: Float32Array): void {
    this.reserve(this.#count + 1, vector.length);
    this.#steps[this.#count] = quantize(vector, this.values(this.#count, this.#count + 1), INT8_LIMIT);
    this.#count += 1;
  }

  pushQuantized(values: Int8Array, steps: Float32Array): void {
    this.reserve(this.#count + steps.length, values.length / steps.length || 0);
    this.values(this.#count, this.#count + steps.length).set(values);
    this.#steps.set(steps, this.#count);
    this.#count += steps.length;
  }

  /** Adds a unit vector for every `dimensions` sign bits. */
  pushSigns(bits: Uint8Array, dimensions: number): void {
    const end = this.#count + (8 * bits.length) / dimensions;
    // The bits wait just past the place where they are unpacked.
    this.reserve(end + Math.ceil(bits.length / dimensions), dimensions);
    const bitsAt = VECTORS_AT + end * dimensions;
    new Uint8Array(this.#memory.buffer, bitsAt, bits.length).set(bits);
    this.#kernels.unpackSigns(bitsAt, bits.length, VECTORS_AT + this.#count * dimensions);
    this.#steps.fill(1 / Math.sqrt(dimensions), this.#count, end);
    this.#count = end;
  }

  copy(from: number, to: number): void {
    this.values(to, to + 1).set(this.values(from, from + 1));
    this.#steps[to] = this.#steps[from] as number;
  }

  /** A view, good until the bank next grows. */
  values(from: number, to: number): Int8Array {
    const { dimensions } = this;
    return new Int8Array(this.#memory.buffer, VECTORS_AT + from * dimensions, (to - from) * dimensions);
  }

  steps(from: number, to: number): Float32Array {
    return this.#steps.subarray(from, to);
  }

  vector(index: number): Float32Array {
    const vector = new Float32Array(this.values(index, index + 1));
    const step = this.#steps[index] as number;
    for (let at = 0; at < vector.length; at++) (vector[at] as number) *= step;
    return vector;
  }

  /** Gives the query's dot product with any one vector. */
  productsWith(query: Float32Array): (index: number) => number {
    const rounded = round(query);
    return (index) => {
      this.#load(rounded);
      this.#kernels.dots(QUERY_AT, this.dimensions, VECTORS_AT + index * this.dimensions, 1, RESULTS_AT);
      return (this.#results[0] as number) * (this.#steps[index] as number) * rounded.step;
    };
  }

  /** The query's dot product with every vector. */
  scan(query: Float32Array): Float32Array {
    const rounded = round(query);
    this.#load(rounded);
    const results = this.#results;
    const steps = this.#steps;
    const products = new Float32Array(this.#count);
    for (let first = 0; first < products.length; first += CHUNK_VECTORS) {
      const count = Math.min(CHUNK_VECTORS, products.length - first);
      this.#kernels.dots(QUERY_AT, this.dimensions, VECTORS_AT + first * this.dimensions, count, RESULTS_AT);
      for (let at = 0; at < count; at++) {
        products[first + at] = (results[at] as number) * (steps[first + at] as number) * rounded.step;
      }
    }
    return products;
  }

  #load(query: Rounded): void {
    if (this.#loaded !== query) new Int16Array(this.#memory.buffer, QUERY_AT).set(query.values);
    this.#loaded = query;
  }

  /** Growing the memory detaches its views. */
  #viewResults(): Int32Array {
    return new Int32Array(this.#memory.buffer, RESULTS_AT, CHUNK_VECTORS);
  }
}

let scratch: VectorBank | undefined;

/** An empty bank, good until the next call. It is kept between searches, since a WASM memory is slow to make. */
export function scratchBank(): VectorBank {
  scratch ??= new VectorBank();
  scratch.truncate(0);
  return scratch;
}
