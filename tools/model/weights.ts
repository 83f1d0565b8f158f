import { DiaryError } from '../../src/base/errors.ts';
import { AXES } from '../../src/diary/encoding.ts';
import { BASE_MODEL, MAX_TOKENS } from './base-model.ts';
import { EMBEDDING_BLOCK, quantizeMatrix, quantizeTable, stack, transpose } from './quantize.ts';
import type { FloatTensor, Safetensors, Tensors } from './safetensors.ts';
import { MAX_FILE_BYTES, type Weight } from './weight-files.ts';

const LAST_LAYER = BASE_MODEL.layers - 1;
/** LoRA's alpha over its rank. */
const LORA_SCALE = 2;
/** e5's vectors lie close together, so the gate sees their distance from the mean magnified. */
const GATE_INPUT_SCALE = 40;
const ADAPTER_LAYOUT = { version: '1', first_layer: String(LAST_LAYER), feed_forward: 'shared' };

export const TABLE_PARTS = ['words.values', 'words.rest', 'words.third', 'words.fourth'];
export const ADAPTED_PROJECTIONS = ['query', 'value'] as const;

export function baseWeights(base: Safetensors): Weight[] {
  const layers = Array.from({ length: BASE_MODEL.layers }, (_, layer) => layerWeights(base, layer));
  return [...embeddingWeights(base), ...layers.flat()];
}

export function adapterWeights(adapter: Safetensors): Weight[] {
  checkLayout(adapter);
  const branches = AXES.flatMap((axis) => ADAPTED_PROJECTIONS.map((projection) => `${axis}.${projection}`));
  const lora = (branch: string, half: 'a' | 'b'): ReturnType<Safetensors['tensor']> =>
    adapter.tensor(`layers.${LAST_LAYER}.${branch}.${half}`);
  return [
    { name: 'lora.down', ...transpose(stack(branches.map((branch) => lora(branch, 'a')))) },
    ...branches.map((branch) => ({ name: `lora.${branch}`, ...transpose(lora(branch, 'b'), LORA_SCALE) })),
    { name: 'gate.hidden.weight', ...transpose(adapter.tensor('gate.hidden.weight'), GATE_INPUT_SCALE) },
    { name: 'gate.out.weight', ...transpose(adapter.tensor('gate.out.weight')) },
    ...['gate.mean', 'gate.hidden.bias', 'gate.out.bias', 'token_mean'].map((name) => ({
      name,
      ...adapter.tensor(name),
    })),
  ];
}

function checkLayout({ metadata }: Safetensors): void {
  for (const [key, expected] of Object.entries(ADAPTER_LAYOUT)) {
    if (metadata[key] === expected) continue;
    throw new DiaryError(
      'model-unavailable',
      `The adapter has ${key} = ${metadata[key] ?? 'nothing'}, but the graphs are built for ${expected}. ` +
        'They hold branches on the last layer alone, sharing its feed-forward block. Train it in that layout.',
    );
  }
}

function embeddingWeights(base: Tensors): Weight[] {
  return [
    ...tableWeights(base.tensor('embeddings.word_embeddings.weight')),
    { name: 'positions.values', ...positionsOf(base, { count: MAX_TOKENS, type: 0 }) },
    ...normWeights(base, 'embeddings.norm', 'embeddings.LayerNorm'),
  ];
}

/** A table too large for one file is cut into bands of columns. */
export function tableWeights(words: FloatTensor): Weight[] {
  const [rows = 0, width = 0] = words.dims;
  const { values, scales } = quantizeTable(words);
  const names = TABLE_PARTS.slice(0, Math.ceil(values.length / MAX_FILE_BYTES));
  const columns = width / names.length;
  const parts = names.map((name, part) => {
    const data = new Uint8Array(rows * columns);
    for (let row = 0; row < rows; row++) {
      const start = row * width + part * columns;
      data.set(values.subarray(start, start + columns), row * columns);
    }
    return { name, dims: [rows, columns], data };
  });
  return [...parts, { name: 'words.scales', dims: [rows, width / EMBEDDING_BLOCK], data: scales }];
}

/** Some positions' embeddings, with that of one token type added once and for all. */
export function positionsOf(
  base: Tensors,
  { first = 0, count, type }: { first?: number; count: number; type: number },
): FloatTensor {
  const types = base.tensor('embeddings.token_type_embeddings.weight');
  const [, width = 0] = types.dims;
  const data = base
    .tensor('embeddings.position_embeddings.weight')
    .data.subarray(first * width, (first + count) * width)
    .map((value, index) => value + (types.data[type * width + (index % width)] ?? 0));
  return { dims: [count, width], data };
}

export function layerWeights(base: Tensors, layer: number, outliers: number[] = []): Weight[] {
  const from = `encoder.layer.${layer}`;
  const projections = ['query', 'key', 'value'].map((name) => `${from}.attention.self.${name}`);
  return [
    ...denseWeights(base, `${layer}.qkv`, projections, outliers),
    ...denseWeights(base, `${layer}.mix`, [`${from}.attention.output.dense`]),
    ...normWeights(base, `${layer}.mix.norm`, `${from}.attention.output.LayerNorm`),
    ...denseWeights(base, `${layer}.up`, [`${from}.intermediate.dense`], outliers),
    ...denseWeights(base, `${layer}.down`, [`${from}.output.dense`]),
    ...normWeights(base, `${layer}.down.norm`, `${from}.output.LayerNorm`),
  ];
}

/** Several sources become one wide product, which quantises their common input once. */
export function matrixWeights(
  base: Tensors,
  name: string,
  sources: string[],
  outliers: number[] = [],
): Weight[] {
  const matrix = stack(sources.map((source) => base.tensor(`${source}.weight`)));
  const [outputs = 0, inputs = 0] = matrix.dims;
  const { values, scales } = quantizeMatrix(matrix);
  const exact = Float32Array.from(
    outliers.flatMap((input) => Array.from(scales, (_, output) => matrix.data[output * inputs + input] ?? 0)),
  );
  return [
    { name: `${name}.values`, dims: [inputs, outputs], data: values },
    { name: `${name}.scales`, dims: [outputs], data: scales },
    ...(outliers.length > 0
      ? [{ name: `${name}.outliers`, dims: [outliers.length, outputs], data: exact }]
      : []),
  ];
}

export function denseWeights(
  base: Tensors,
  name: string,
  sources: string[],
  outliers: number[] = [],
): Weight[] {
  return [
    ...matrixWeights(base, name, sources, outliers),
    { name: `${name}.bias`, ...stack(sources.map((source) => base.tensor(`${source}.bias`))) },
  ];
}

/** A small product that stays in float32. */
export function linearWeights(base: Tensors, name: string, source = name): Weight[] {
  return [
    { name: `${name}.weight`, ...transpose(base.tensor(`${source}.weight`)) },
    { name: `${name}.bias`, ...base.tensor(`${source}.bias`) },
  ];
}

export function normWeights(base: Tensors, name: string, source: string): Weight[] {
  return ['weight', 'bias'].map((part) => ({ name: `${name}.${part}`, ...base.tensor(`${source}.${part}`) }));
}
