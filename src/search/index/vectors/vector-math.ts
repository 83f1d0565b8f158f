import { VECTOR_COUNT } from '../../../diary/encoding.ts';

/** One of `count` vectors that lie end to end. */
export function vectorAt(vectors: Float32Array, index: number, count = VECTOR_COUNT): Float32Array {
  const dimensions = vectors.length / count;
  return vectors.subarray(index * dimensions, (index + 1) * dimensions);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

export function addScaled(target: Float32Array, vector: Float32Array, factor: number): Float32Array {
  for (let at = 0; at < target.length; at++) (target[at] as number) += factor * (vector[at] as number);
  return target;
}

export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** Up to `count` items, evenly spaced. */
export function evenlySpaced<T>(items: ArrayLike<T>, count: number): T[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, at) => items[Math.floor((at * items.length) / length)] as T);
}
