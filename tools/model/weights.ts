import { DiaryError } from '../../src/base/errors.ts';
import { AXES } from '../../src/diary/encoding.ts';
import { BASE_MODEL, DIMENSIONS, MAX_TOKENS } from './base-model.ts';
import { EMBEDDING_BLOCK, quantizeMatrix, quantizeTable, stack, transpose } from './quantize.ts';
import type { Safetensors } from './safetensors.ts';
import type { Weight } from './weight-files.ts';

const LAST_LAYER = BASE_MODEL.layers - 1;
/** LoRA's alpha over its rank. */
const LORA_SCALE = 2;
/** e5's vectors lie close together, so the gate sees their distance from the mean magnified. */
const GATE_INPUT_SCALE = 40;
const ADAPTER_LAYOUT = { version: '1', first_layer: String(LAST_LAYER), feed_forward: 'shared' };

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

function embeddingWeights(base: Safetensors): Weight[] {
  const words = base.tensor('embeddings.word_embeddings.weight');
  const { values, scales } = quantizeTable(words);
  // Every token is of type 0, so that row is added to the positions once and for all.
  const type = base.tensor('embeddings.token_type_embeddings.weight').data;
  const positions = base
    .tensor('embeddings.position_embeddings.weight')
    .data.subarray(0, MAX_TOKENS * DIMENSIONS)
    .map((value, index) => value + (type[index % DIMENSIONS] ?? 0));
  return [
    { name: 'words.values', dims: words.dims, data: values },
    { name: 'words.scales', dims: [words.dims[0] ?? 0, DIMENSIONS / EMBEDDING_BLOCK], data: scales },
    { name: 'positions.values', dims: [MAX_TOKENS, DIMENSIONS], data: positions },
    ...normWeights(base, 'embeddings.norm', 'embeddings.LayerNorm'),
  ];
}

function layerWeights(base: Safetensors, layer: number): Weight[] {
  const from = `encoder.layer.${layer}`;
  const projections = ['query', 'key', 'value'].map((name) => `${from}.attention.self.${name}`);
  return [
    ...denseWeights(base, `${layer}.qkv`, projections),
    ...denseWeights(base, `${layer}.mix`, [`${from}.attention.output.dense`]),
    ...normWeights(base, `${layer}.mix.norm`, `${from}.attention.output.LayerNorm`),
    ...denseWeights(base, `${layer}.up`, [`${from}.intermediate.dense`]),
    ...denseWeights(base, `${layer}.down`, [`${from}.output.dense`]),
    ...normWeights(base, `${layer}.down.norm`, `${from}.output.LayerNorm`),
  ];
}

/** Several sources become one wide product, which quantises their common input once. */
function denseWeights(base: Safetensors, name: string, sources: string[]): Weight[] {
  const matrix = stack(sources.map((source) => base.tensor(`${source}.weight`)));
  const { values, scales } = quantizeMatrix(matrix);
  return [
    { name: `${name}.values`, dims: matrix.dims.toReversed(), data: values },
    { name: `${name}.scales`, dims: [scales.length], data: scales },
    { name: `${name}.bias`, ...stack(sources.map((source) => base.tensor(`${source}.bias`))) },
  ];
}

function normWeights(base: Safetensors, name: string, source: string): Weight[] {
  return ['weight', 'bias'].map((part) => ({ name: `${name}.${part}`, ...base.tensor(`${source}.${part}`) }));
}
