import { AXES, VECTOR_COUNT } from '../../src/diary/encoding.ts';
import type { Backend } from '../../src/models/status.ts';
import { INPUTS, OUTPUTS, SIGNS_PER_FLOAT } from '../../src/models/text/graph-interface.ts';
import { BASE_MODEL, DIMENSIONS } from './base-model.ts';
import { Blocks, E5 } from './blocks.ts';
import { ELEMENT_TYPES, type OnnxGraph, type StoredTensor } from './onnx.ts';
import { ADAPTED_PROJECTIONS } from './weights.ts';

const LAST_LAYER = BASE_MODEL.layers - 1;
const SIGN_FLOATS = DIMENSIONS / SIGNS_PER_FLOAT;

/** The whole encoder for one back end: the shared layers once, then the frozen path and four branches. */
export function buildGraph(backend: Backend, tensors: Map<string, StoredTensor>, isHalf = false): Uint8Array {
  const blocks = new Blocks(backend, tensors, { ...E5, isHalf });
  const { graph } = blocks;
  const ids = graph.input(INPUTS.ids, 'int32', ['B', 'S']);
  const positions = graph.input(INPUTS.positions, 'int32', ['S']);
  const mask = graph.input(INPUTS.mask, 'float32', ['B', 1, 'S']);
  if (backend === 'webgpu') blocks.hidePadding(mask);

  let states = blocks.embed(ids, positions);
  for (let layer = 0; layer < LAST_LAYER; layer++) states = blocks.layer(layer, states);
  const { frozen, branches } = adaptedLayer(blocks, states);

  const vectors = pool(graph, blocks.widened(graph.op('Concat', [frozen, ...branches], { axis: -1 })), mask);
  const frozenVector = graph.op('Slice', [vectors, ...[0, 1, 1].map((value) => graph.integers([value]))]);
  const centred = graph.op('Sub', [blocks.widened(frozen), blocks.weight('token_mean')]);
  graph.output(OUTPUTS.vectors, vectors, ['B', VECTOR_COUNT, DIMENSIONS]);
  graph.output(OUTPUTS.gate, sparsemax(graph, gateScores(blocks, frozenVector)), ['B', 1, AXES.length]);
  graph.output(OUTPUTS.states, centred, ['B', 'S', DIMENSIONS]);
  graph.output(OUTPUTS.signs, packSigns(graph, centred), ['B', 'S', SIGN_FLOATS]);
  return graph.toBytes(`whenabouts-${backend}`);
}

/** A branch reuses the frozen Q, K, V and feed-forward products, so it costs little more than its attention. */
function adaptedLayer(blocks: Blocks, states: string): { frozen: string; branches: string[] } {
  const { graph } = blocks;
  const shared = blocks.project(LAST_LAYER, states);
  const attended = blocks.attend(LAST_LAYER, states, shared);
  const update = blocks.feedForward(LAST_LAYER, attended);
  const narrowed = graph.split(
    graph.op('MatMul', [states, blocks.narrow(blocks.weight('lora.down'))]),
    AXES.length * ADAPTED_PROJECTIONS.length,
  );

  const branches = AXES.map((axis) => {
    const adapted = { ...shared };
    for (const projection of ADAPTED_PROJECTIONS) {
      const delta = graph.op('MatMul', [
        narrowed.shift() as string,
        blocks.narrow(blocks.weight(`lora.${axis}.${projection}`)),
      ]);
      adapted[projection] = graph.op('Add', [shared[projection], delta]);
    }
    return blocks.close(LAST_LAYER, blocks.attend(LAST_LAYER, states, adapted), update);
  });
  return { frozen: blocks.close(LAST_LAYER, attended, update), branches };
}

/** For each of the five states that lie side by side, the mean of the real tokens at unit length. */
function pool(graph: OnnxGraph, states: string, mask: string): string {
  const shape = graph.integers([0, VECTOR_COUNT, DIMENSIONS]);
  const sum = graph.op('Reshape', [graph.op('MatMul', [mask, states]), shape]);
  return graph.op('Div', [sum, graph.op('ReduceL2', [sum], { axes: [-1] })]);
}

function gateScores(blocks: Blocks, vector: string): string {
  const { graph } = blocks;
  const centred = graph.op('Sub', [vector, blocks.weight('gate.mean')]);
  return blocks.linear('gate.out', graph.op('ms.Gelu', [blocks.linear('gate.hidden', centred)]));
}

/**
 * Sparsemax subtracts a threshold and clips at zero. The threshold is the largest (sum - 1) / size over the
 * sets of scores; four scores have only fifteen sets, so one product replaces the usual sort.
 */
function sparsemax(graph: OnnxGraph, scores: string): string {
  const sets = Array.from({ length: 2 ** AXES.length - 1 }, (_, index) =>
    AXES.map((_axis, bit) => bit).filter((bit) => (index + 1) & (1 << bit)),
  );
  const shares = AXES.flatMap((_axis, bit) => sets.map((set) => (set.includes(bit) ? 1 / set.length : 0)));
  const means = graph.op('MatMul', [scores, graph.floats(shares, [AXES.length, sets.length])]);
  const inverseSizes = sets.map((set) => 1 / set.length);
  const thresholds = graph.op('Sub', [means, graph.floats(inverseSizes, [sets.length])]);
  return graph.op('Relu', [graph.op('Sub', [scores, graph.op('ReduceMax', [thresholds], { axes: [-1] })])]);
}

/** Packing the signs on the device makes what is read back for a passage 24 times smaller. */
function packSigns(graph: OnnxGraph, centred: string): string {
  const isAbove = graph.op('Greater', [centred, graph.floats([0], [])]);
  const bits = graph.op('Cast', [isAbove], { to: ELEMENT_TYPES.float32 });
  const grouped = graph.op('Reshape', [bits, graph.integers([0, 0, SIGN_FLOATS, SIGNS_PER_FLOAT])]);
  const powers = Array.from({ length: SIGNS_PER_FLOAT }, (_, bit) => 2 ** bit);
  const weighted = graph.op('Mul', [grouped, graph.floats(powers, [SIGNS_PER_FLOAT])]);
  return graph.op('ReduceSum', [weighted, graph.integers([-1])], { keepdims: 0 });
}
