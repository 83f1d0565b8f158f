export const INT8_LIMIT = 127;

/** Rounds a vector into `out`, using the whole range up to `limit`, and returns the value of one step. */
export function quantize(vector: Float32Array, out: Int8Array | Int16Array, limit: number): number {
  let largest = 0;
  for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at] as number));
  const step = largest / limit || 1;
  for (let at = 0; at < vector.length; at++) out[at] = Math.round((vector[at] as number) / step);
  return step;
}
