export const INT8_LIMIT = 127;

/** Rounds a vector into `out`, using the whole range up to `limit`, and returns the value of one step. */
export function quantize(vector: Float32Array, out: Int8Array | Int16Array, limit: number): number {
  let largest = 0;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  const step = largest / limit || 1;
  for (let at = 0; at < vector.length; at++) out[at] = Math.round((vector[at] as number) / step);
  return step;
}
