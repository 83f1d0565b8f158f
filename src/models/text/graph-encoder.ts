import type { InferenceSession } from 'onnxruntime-common';
import { DiaryError } from '../../base/errors.ts';
import { oneAtATime } from '../../base/locks.ts';
import {
  type Encoder,
  type PassageEncoding,
  type QueryEncoding,
  VECTOR_COUNT,
} from '../../diary/encoding.ts';
import { parseManifest, readJson } from '../manifest.ts';
import type { Runtime } from '../runtime.ts';
import { type Batch, batchesOf, columnsFor, PASSAGES_PER_REQUEST, RunSize } from './batches.ts';
import { INPUTS, OUTPUTS, SIGNS_PER_FLOAT } from './graph-interface.ts';
import { TextManifestSchema } from './manifest.ts';
import { OffsetTokenizer, type TokenizedText } from './tokenizer.ts';
import { type UnigramDefinition, UnigramTokenizer } from './unigram.ts';

const BYTES_PER_SIGN_FLOAT = SIGNS_PER_FLOAT / 8;

type Output = keyof typeof OUTPUTS;

export async function openEncoder(runtime: Runtime): Promise<Encoder> {
  const { backend } = runtime;
  const manifest = parseManifest(TextManifestSchema, runtime.manifest);
  const { id: modelId, dimensions, calibration, prefixes } = manifest;
  const pack = manifest.task === 'text-encoder' ? 'text' : 'languages';
  const graphFile = (runtime.hasFloat16 && manifest.graphs.float16) || manifest.graphs[backend];
  if (!graphFile) throw new DiaryError('model-unavailable', 'This model runs only on the processor.');
  const graph = await runtime.openGraph(graphFile, manifest.weights);
  const tokenizer = new (pack === 'text' ? OffsetTokenizer : UnigramTokenizer)(
    await readJson<UnigramDefinition>(runtime, manifest.tokenizer),
    manifest.maxTokens,
  );
  const vectorFloats = VECTOR_COUNT * dimensions;
  const signFloats = dimensions / SIGNS_PER_FLOAT;
  const inTurn = oneAtATime();
  const runSize = new RunSize();
  let isTyping = false;

  async function run(
    batch: Batch,
    inputs: TokenizedText[],
    wanted: Output[],
  ): Promise<(output: Output) => Float32Array> {
    const results = await graph(
      feedsOf(runtime, batch, inputs),
      wanted.map((output) => OUTPUTS[output]),
    );
    const read = (output: Output): Float32Array => results[OUTPUTS[output]]?.data as Float32Array;
    // A text can overflow float16 where the test sentences did not.
    if (!read('vectors').every(Number.isFinite)) throw new Error('It gave numbers that are out of range.');
    return read;
  }

  /** It asks whether to make way while the GPU works, so that the next run does not wait for the answer. */
  async function runPassages(batch: Batch, inputs: TokenizedText[]): ReturnType<typeof run> {
    const asking = backend === 'webgpu' ? runtime.makeWay?.() : undefined;
    const start = performance.now();
    const output = await run(batch, inputs, ['vectors', 'signs']);
    runSize.record(batch.members.length * batch.columns, performance.now() - start);
    isTyping = (await asking)?.isTyping ?? false;
    return output;
  }

  async function encodePassages(texts: string[]): Promise<PassageEncoding[]> {
    const inputs = texts.map((text) => tokenizer.tokenize(prefixes.passage, text));
    const lengths = inputs.map((input) => input.ids.length);
    const encodings: PassageEncoding[] = [];
    for (const batch of batchesOf(backend, lengths, () => runSize.tokens(isTyping))) {
      const output = await inTurn(() => runPassages(batch, inputs));
      batch.members.forEach((member, row) => {
        const { tokens, firstToken } = inputs[member] as TokenizedText;
        const first = row * batch.columns + firstToken;
        const signs = output('signs').subarray(first * signFloats, (first + tokens.length) * signFloats);
        const vectors = output('vectors').slice(row * vectorFloats, (row + 1) * vectorFloats);
        encodings[member] = { vectors, tokens, tokenBits: toBytes(signs) };
      });
    }
    return encodings;
  }

  async function encodeQuery(text: string): Promise<QueryEncoding> {
    const input = tokenizer.tokenize(prefixes.query, text);
    const { ids, tokens, firstToken } = input;
    const batch = { members: [0], columns: columnsFor(backend, ids.length) };
    const output = await run(batch, [input], ['vectors', 'gate', 'states']);
    const states = output('states').slice(firstToken * dimensions, (firstToken + tokens.length) * dimensions);
    const tokenStates = toUnitRows(states, dimensions);
    return { vectors: output('vectors').slice(), gate: output('gate').slice(), tokens, tokenStates };
  }

  return {
    modelId,
    pack,
    calibration,
    batchSize: PASSAGES_PER_REQUEST[backend],
    encodePassages,
    encodeQuery,
  };
}

function feedsOf({ Tensor }: Runtime, batch: Batch, inputs: TokenizedText[]): InferenceSession.FeedsType {
  const { members, columns } = batch;
  const rows = members.length;
  const ids = new Int32Array(rows * columns);
  const mask = new Float32Array(rows * columns);
  members.forEach((member, row) => {
    const input = inputs[member] as TokenizedText;
    ids.set(input.ids, row * columns);
    mask.fill(1, row * columns, row * columns + input.ids.length);
  });
  return {
    [INPUTS.ids]: new Tensor('int32', ids, [rows, columns]),
    [INPUTS.positions]: new Tensor('int32', Int32Array.from(Array(columns).keys()), [columns]),
    [INPUTS.mask]: new Tensor('float32', mask, [rows, 1, columns]),
  };
}

function toBytes(signs: Float32Array): Uint8Array {
  const bytes = new Uint8Array(signs.length * BYTES_PER_SIGN_FLOAT);
  signs.forEach((packed, index) => {
    for (let byte = 0; byte < BYTES_PER_SIGN_FLOAT; byte++) {
      bytes[index * BYTES_PER_SIGN_FLOAT + byte] = packed >> (8 * byte);
    }
  });
  return bytes;
}

function toUnitRows(states: Float32Array, dimensions: number): Float32Array {
  for (let start = 0; start < states.length; start += dimensions) {
    const row = states.subarray(start, start + dimensions);
    const length = Math.hypot(...row) || 1;
    row.set(row.map((value) => value / length));
  }
  return states;
}
