import { Blocks } from '../blocks.ts';
import type { StoredTensor } from '../onnx.ts';
import type { Tensors } from '../safetensors.ts';
import type { Weight } from '../weight-files.ts';
import { matrixWeights, tableWeights } from '../weights.ts';
import { JUDGE } from './sources.ts';

const ABSENT = '';

/** The weights outside the layers, and then those of each layer. */
export function* judgeWeights(t5: Tensors): Generator<Weight[]> {
  const { width, tokens } = JUDGE;
  const floats = (name: string, source: string): Weight => ({ name, ...t5.tensor(`${source}.weight`) });
  const rowOf = (data: Float32Array, row: number): Float32Array => data.slice(row * width, (row + 1) * width);
  const matrix = (name: string, block: string, ...parts: string[]): Weight[] =>
    matrixWeights(
      t5,
      name,
      parts.map((part) => `${block}.${part}`),
    );
  const feedForward = (name: string, block: string): Weight[] => [
    floats(`${name}.up.norm`, `${block}.layer_norm`),
    ...matrix(`${name}.up`, `${block}.DenseReluDense`, 'wi_0', 'wi_1'),
    ...matrix(`${name}.down`, `${block}.DenseReluDense`, 'wo'),
  ];

  const words = t5.tensor('shared.weight');
  const head = t5.tensor('lm_head.weight').data;
  const no = rowOf(head, tokens.no);
  yield [
    ...tableWeights(words),
    floats('distances', 'encoder.block.0.layer.0.SelfAttention.relative_attention_bias'),
    floats('encoder.norm', 'encoder.final_layer_norm'),
    floats('decoder.norm', 'decoder.final_layer_norm'),
    { name: 'start', dims: [1, 1, width], data: rowOf(words.data, tokens.start) },
    {
      name: 'support.weight',
      dims: [width, 1],
      data: rowOf(head, tokens.yes).map((yes, at) => yes - (no[at] ?? 0)),
    },
  ];
  for (let layer = 0; layer < JUDGE.layers; layer++) {
    const [encoder, decoder] = [`encoder.block.${layer}.layer`, `decoder.block.${layer}.layer`];
    yield [
      floats(`encoder.${layer}.qkv.norm`, `${encoder}.0.layer_norm`),
      ...matrix(`encoder.${layer}.qkv`, `${encoder}.0.SelfAttention`, 'q', 'k', 'v'),
      ...matrix(`encoder.${layer}.mix`, `${encoder}.0.SelfAttention`, 'o'),
      ...feedForward(`encoder.${layer}`, `${encoder}.1`),
      floats(`decoder.${layer}.own.norm`, `${decoder}.0.layer_norm`),
      ...matrix(`decoder.${layer}.own`, `${decoder}.0.SelfAttention`, 'v'),
      ...matrix(`decoder.${layer}.own.mix`, `${decoder}.0.SelfAttention`, 'o'),
      floats(`decoder.${layer}.query.norm`, `${decoder}.1.layer_norm`),
      ...matrix(`decoder.${layer}.query`, `${decoder}.1.EncDecAttention`, 'q'),
      ...matrix(`decoder.${layer}.kv`, `${decoder}.1.EncDecAttention`, 'k', 'v'),
      ...matrix(`decoder.${layer}.mix`, `${decoder}.1.EncDecAttention`, 'o'),
      ...feedForward(`decoder.${layer}`, `${decoder}.2`),
    ];
  }
}

/** T5's encoder and one step of its decoder, which gives the log-odds of "yes" against "no". */
export function buildJudgeGraph(tensors: Map<string, StoredTensor>): Uint8Array {
  const blocks = new Blocks('wasm', tensors, JUDGE);
  const { graph } = blocks;
  const add = (states: string, update: string): string => graph.op('Add', [states, update]);
  const norm = (name: string, states: string): string =>
    graph.op('SimplifiedLayerNormalization', [states, blocks.weight(`${name}.norm`)], {
      epsilon: { float: JUDGE.normEpsilon },
      axis: -1,
    });
  const project = (name: string, states: string): string => blocks.dense(name, norm(name, states));
  const attend = (name: string, inputs: string[]): string =>
    blocks.dense(
      `${name}.mix`,
      graph.op('ms.MultiHeadAttention', inputs, { num_heads: JUDGE.heads, scale: { float: 1 } }),
    );
  function feedForward(name: string, states: string): string {
    const [gate = '', value = ''] = graph.split(project(`${name}.up`, states), 2);
    const wide = graph.op('Mul', [graph.op('ms.FastGelu', [gate]), value]);
    return add(states, blocks.denseByToken(`${name}.down`, wide));
  }

  let states = blocks.lookUp(graph.input('ids', 'int32', [1, 'S']));
  const buckets = graph.input('buckets', 'int32', [1, 'S', 'S']);
  const bias = graph.op('Transpose', [graph.op('Gather', [blocks.weight('distances'), buckets])], {
    perm: [0, 3, 1, 2],
  });
  for (let layer = 0; layer < JUDGE.layers; layer++) {
    const name = `encoder.${layer}`;
    const projections = graph.split(project(`${name}.qkv`, states), 3);
    states = feedForward(name, add(states, attend(name, [...projections, ABSENT, ABSENT, bias])));
  }

  const encoded = norm('encoder', states);
  let step = blocks.weight('start');
  for (let layer = 0; layer < JUDGE.layers; layer++) {
    const name = `decoder.${layer}`;
    // A lone token attends only to itself, which leaves its value.
    step = add(step, blocks.dense(`${name}.own.mix`, project(`${name}.own`, step)));
    const keysAndValues = graph.split(blocks.dense(`${name}.kv`, encoded), 2);
    step = feedForward(name, add(step, attend(name, [project(`${name}.query`, step), ...keysAndValues])));
  }
  graph.output('support', blocks.linear('support', norm('decoder', step)), [1, 1, 1]);
  return graph.toBytes('whenabouts-judge');
}

/** A special token is respelt with a space, which no piece of text keeps, so that "</s>" in an entry is text. */
export function judgeTokenizer(published: Buffer): object {
  const definition = JSON.parse(published.toString()) as {
    added_tokens: { id: number; content: string }[];
    model: { vocab: [string, number][] };
  };
  for (const { id, content } of definition.added_tokens) definition.model.vocab[id] = [` ${content}`, 0];
  return { ...definition, added_tokens: [], post_processor: null };
}
