import { CAREFUL_TOKENS } from '../../../src/models/reading/manifest.ts';
import { Blocks } from '../blocks.ts';
import type { StoredTensor } from '../onnx.ts';
import type { Tensors } from '../safetensors.ts';
import type { Weight } from '../weight-files.ts';
import { layerWeights, linearWeights, normWeights, positionsOf, tableWeights } from '../weights.ts';
import { FINDER } from './sources.ts';

/** The weights outside the layers, and then those of each layer. */
export function* finderWeights(model: Tensors): Generator<Weight[]> {
  const roberta: Tensors = { tensor: (name) => model.tensor(`roberta.${name}`) };
  yield [
    ...tableWeights(roberta.tensor('embeddings.word_embeddings.weight')),
    {
      name: 'positions.values',
      ...positionsOf(roberta, { first: FINDER.firstPosition, count: CAREFUL_TOKENS, type: 0 }),
    },
    ...normWeights(roberta, 'embeddings.norm', 'embeddings.LayerNorm'),
    ...linearWeights(model, 'span', 'qa_outputs'),
  ];
  for (let layer = 0; layer < FINDER.layers; layer++) yield layerWeights(roberta, layer, FINDER.outliers);
}

export function buildFinderGraph(tensors: Map<string, StoredTensor>): Uint8Array {
  const blocks = new Blocks('wasm', tensors, FINDER);
  const { graph } = blocks;
  let states = blocks.embed(graph.input('ids', 'int32', [1, 'S']), graph.input('positions', 'int32', ['S']));
  for (let layer = 0; layer < FINDER.layers; layer++) states = blocks.layer(layer, states);
  graph.output('span', blocks.linear('span', states), [1, 'S', 2]);
  return graph.toBytes('whenabouts-finder');
}

/** Byte-level pairs. With no added tokens, "</s>" in an entry is text. */
export function finderTokenizer(vocabulary: Buffer, merges: Buffer): object {
  return {
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: { type: 'ByteLevel', add_prefix_space: false, use_regex: true },
    post_processor: null,
    decoder: null,
    model: {
      type: 'BPE',
      vocab: JSON.parse(vocabulary.toString()) as unknown,
      // The first line gives the format's version.
      merges: merges.toString().trim().split('\n').slice(1),
    },
  };
}
