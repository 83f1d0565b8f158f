import type { FloatTensor } from './safetensors.ts';

/** Seven bits: on AVX2 without VNNI, native products of full 8-bit weights saturate. */
const WEIGHT_LIMIT = 63;
const EMBEDDING_LIMIT = 127;
export const EMBEDDING_ZERO = 128;
export const EMBEDDING_BLOCK = 128;

export interface Quantized<Values> {
  values: Values;
  scales: Float32Array;
}

function scaleFor(values: Float32Array, limit: number): number {
  return values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) / limit || 1;
}

/** PyTorch's [outputs, inputs] matrix as int8 [inputs, outputs], with a scale for each output. */
export function quantizeMatrix({ dims: [outputs = 0, inputs = 0], data }: FloatTensor): Quantized<Int8Array> {
  const values = new Int8Array(data.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = data.subarray(output * inputs, (output + 1) * inputs);
    const scale = scaleFor(row, WEIGHT_LIMIT);
    scales[output] = scale;
    row.forEach((value, input) => {
      values[input * outputs + output] = Math.round(value / scale);
    });
  }
  return { values, scales };
}

/** The embedding table as GatherBlockQuantized reads it: bytes around 128, with a scale for each block. */
export function quantizeTable({ data }: FloatTensor): Quantized<Uint8Array> {
  const values = new Uint8Array(data.length);
  const scales = new Float32Array(data.length / EMBEDDING_BLOCK);
  for (let start = 0; start < data.length; start += EMBEDDING_BLOCK) {
    const block = data.subarray(start, start + EMBEDDING_BLOCK);
    const scale = scaleFor(block, EMBEDDING_LIMIT);
    scales[start / EMBEDDING_BLOCK] = scale;
    block.forEach((value, offset) => {
      values[start + offset] = Math.round(value / scale) + EMBEDDING_ZERO;
    });
  }
  return { values, scales };
}

/** PyTorch's [outputs, inputs] matrix as [inputs, outputs], times a factor. */
export function transpose({ dims: [rows = 0, columns = 0], data }: FloatTensor, factor = 1): FloatTensor {
  const turned = new Float32Array(data.length);
  data.forEach((value, index) => {
    turned[(index % columns) * rows + Math.floor(index / columns)] = value * factor;
  });
  return { dims: [columns, rows], data: turned };
}

/** Joins tensors along their first axis. */
export function stack(tensors: FloatTensor[]): FloatTensor {
  const rows = tensors.reduce((sum, { dims }) => sum + (dims[0] ?? 0), 0);
  const data = new Float32Array(tensors.reduce((sum, tensor) => sum + tensor.data.length, 0));
  let at = 0;
  for (const tensor of tensors) {
    data.set(tensor.data, at);
    at += tensor.data.length;
  }
  return { dims: [rows, ...(tensors[0]?.dims.slice(1) ?? [])], data };
}
