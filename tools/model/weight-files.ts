import { sha256 } from './files.ts';
import type { ElementType, StoredTensor } from './onnx.ts';

/** Under the 25 MiB that the strictest static hosts allow. */
export const MAX_FILE_BYTES = 24 * 2 ** 20;
const ALIGNMENT_BYTES = 64;

export interface Weight {
  name: string;
  dims: number[];
  data: Float32Array | Int8Array | Uint8Array;
}

export interface BuiltFile {
  path: string;
  content: Uint8Array;
}

export interface WeightFiles {
  files: BuiltFile[];
  tensors: Map<string, StoredTensor>;
}

/** Names a file by its content, so that a browser never confuses two versions. */
export function builtFile(stem: string, extension: string, content: Uint8Array): BuiltFile {
  return { path: `${stem}-${sha256(content).slice(0, 16)}.${extension}`, content };
}

/** Each group starts a file, so that a new adapter leaves the large files, and browsers' copies, valid. */
export function packWeights(groups: Record<string, Weight[]>): WeightFiles {
  const packed: WeightFiles = { files: [], tensors: new Map() };
  for (const [stem, weights] of Object.entries(groups)) {
    for (const part of splitBySize(weights)) addFile(packed, stem, part);
  }
  return packed;
}

function paddedBytes({ data }: Weight): number {
  return Math.ceil(data.byteLength / ALIGNMENT_BYTES) * ALIGNMENT_BYTES;
}

function splitBySize(weights: Weight[]): Weight[][] {
  const parts: Weight[][] = [];
  let room = 0;
  for (const weight of weights) {
    if (paddedBytes(weight) > room) {
      parts.push([]);
      room = MAX_FILE_BYTES;
    }
    parts.at(-1)?.push(weight);
    room -= paddedBytes(weight);
  }
  return parts;
}

function addFile(packed: WeightFiles, stem: string, weights: Weight[]): void {
  const content = new Uint8Array(weights.reduce((sum, weight) => sum + paddedBytes(weight), 0));
  let offset = 0;
  const placed = weights.map((weight) => {
    const { name, dims, data } = weight;
    content.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), offset);
    const tensor = { name, dims, type: typeOf(data), offset, bytes: data.byteLength };
    offset += paddedBytes(weight);
    return tensor;
  });
  const file = builtFile(stem, 'bin', content);
  packed.files.push(file);
  for (const tensor of placed) packed.tensors.set(tensor.name, { ...tensor, file: file.path });
}

function typeOf(data: Weight['data']): ElementType {
  if (data instanceof Float32Array) return 'float32';
  return data instanceof Int8Array ? 'int8' : 'uint8';
}
