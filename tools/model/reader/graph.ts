import { range } from 'es-toolkit';
import { DiaryError } from '../../../src/base/errors.ts';
import { READER_TOKENS } from '../../../src/models/reading/reader-input.ts';
import type { Backend } from '../../../src/models/status.ts';
import { DIMENSIONS } from '../base-model.ts';
import { Blocks } from '../blocks.ts';
import type { StoredTensor } from '../onnx.ts';
import { stack } from '../quantize.ts';
import type { Safetensors } from '../safetensors.ts';
import type { Weight } from '../weight-files.ts';
import {
  denseWeights,
  layerWeights,
  linearWeights,
  matrixWeights,
  normWeights,
  positionsOf,
} from '../weights.ts';

/** All but the word table, which is the text pack's. A twin trained without the graft has no fused layer. */
export function readerWeights(trained: Safetensors): Weight[] {
  const { version, layers, first_fused_layer: firstFused } = trained.metadata;
  if (version !== '1') {
    throw new DiaryError(
      'model-unavailable',
      `The reader has version = ${version ?? 'nothing'}, but the graphs are built for 1.`,
    );
  }
  return [
    // The positions of the query's type, then those of the passage's, so that one look-up gives both.
    {
      name: 'positions.values',
      ...stack([0, 1].map((type) => positionsOf(trained, { count: READER_TOKENS, type }))),
    },
    ...normWeights(trained, 'embeddings.norm', 'embeddings.LayerNorm'),
    ...range(Number(layers)).flatMap((layer) => layerWeights(trained, layer)),
    ...range(Number(firstFused), Number(layers))
      .filter((layer) => trained.has(`fuser.${layer}.key.weight`))
      .flatMap((layer) =>
        matrixWeights(trained, `${layer}.fuser`, [`fuser.${layer}.key`, `fuser.${layer}.value`]),
      ),
    ...denseWeights(trained, 'pooler', ['pooler.dense']),
    ...linearWeights(trained, 'support'),
    ...linearWeights(trained, 'span'),
  ];
}

/** A small BERT whose later layers add the encoder's cached token states to their keys and values. */
export function buildReaderGraph(backend: Backend, tensors: Map<string, StoredTensor>): Uint8Array {
  const blocks = new Blocks(backend, tensors);
  const { graph } = blocks;
  const ids = graph.input('ids', 'int32', [1, 'S']);
  const positions = graph.input('positions', 'int32', ['S']);
  const mask = graph.input('mask', 'float32', [1, 1, 'S']);
  const cache = graph.input('cache', 'float32', [1, 'S', DIMENSIONS]);
  if (backend === 'webgpu') blocks.hidePadding(mask);

  let states = blocks.embed(ids, positions);
  for (let layer = 0; blocks.has(`${layer}.qkv.values`); layer++) {
    const projections = blocks.project(layer, states);
    if (blocks.has(`${layer}.fuser.values`)) {
      const [key = '', value = ''] = graph.split(blocks.dense(`${layer}.fuser`, cache), 2);
      projections.key = graph.op('Add', [projections.key, key]);
      projections.value = graph.op('Add', [projections.value, value]);
    }
    states = blocks.layer(layer, states, projections);
  }
  const first = graph.op('Slice', [states, graph.integers([0]), graph.integers([1]), graph.integers([1])]);
  graph.output(
    'support',
    blocks.linear('support', graph.op('Tanh', [blocks.dense('pooler', first)])),
    [1, 1, 1],
  );
  graph.output('span', blocks.linear('span', states), [1, 'S', 2]);
  return graph.toBytes(`whenabouts-reader-${backend}`);
}
