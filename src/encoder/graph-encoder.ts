import type { InferenceSession, TensorConstructor } from 'onnxruntime-common';
import {
  DIMENSIONS,
  type Encoder,
  type PassageEncoding,
  type QueryEncoding,
  VECTOR_COUNT,
} from '../memory/encoding.ts';
import { type Batch, PASSAGES_PER_REQUEST, planBatches } from './batches.ts';
import { INPUTS, OUTPUTS, SIGNS_PER_FLOAT } from './graph-interface.ts';
import type { Backend, Manifest } from './manifest.ts';
import type { RunQueue } from './run-queue.ts';
import type { OffsetTokenizer, TokenizedText } from './tokenizer.ts';

const VECTOR_FLOATS = VECTOR_COUNT * DIMENSIONS;
const SIGN_FLOATS = DIMENSIONS / SIGNS_PER_FLOAT;
const BYTES_PER_SIGN_FLOAT = SIGNS_PER_FLOAT / 8;

type Output = keyof typeof OUTPUTS;

export interface GraphEncoderParts {
  manifest: Manifest;
  backend: Backend;
  tokenizer: OffsetTokenizer;
  session: InferenceSession;
  Tensor: TensorConstructor;
  queue: RunQueue;
}

/** Text to vectors through one loaded graph, under any build of ONNX Runtime. */
export class GraphEncoder implements Encoder {
  readonly modelId: string;
  readonly batchSize: number;
  readonly #parts: GraphEncoderParts;

  constructor(parts: GraphEncoderParts) {
    this.#parts = parts;
    this.modelId = parts.manifest.id;
    this.batchSize = PASSAGES_PER_REQUEST[parts.backend];
  }

  async encodePassages(texts: string[]): Promise<PassageEncoding[]> {
    const { tokenizer, manifest, queue } = this.#parts;
    const inputs = texts.map((text) => tokenizer.tokenize(manifest.prefixes.passage, text));
    const encodings: PassageEncoding[] = [];
    for (const batch of this.#plan(inputs)) {
      const outputs = await queue.run('passage', () => this.#run(batch, inputs, ['vectors', 'signs']));
      batch.members.forEach((member, row) => {
        const { tokens, firstToken } = inputs[member] as TokenizedText;
        const first = row * batch.columns + firstToken;
        encodings[member] = {
          vectors: outputs.vectors.slice(row * VECTOR_FLOATS, (row + 1) * VECTOR_FLOATS),
          tokens,
          tokenBits: toBytes(
            outputs.signs.subarray(first * SIGN_FLOATS, (first + tokens.length) * SIGN_FLOATS),
          ),
        };
      });
    }
    return encodings;
  }

  async encodeQuery(text: string): Promise<QueryEncoding> {
    const { tokenizer, manifest, queue } = this.#parts;
    const input = tokenizer.tokenize(manifest.prefixes.query, text);
    const { tokens, firstToken } = input;
    const batch = this.#plan([input])[0] as Batch;
    const outputs = await queue.run('query', () => this.#run(batch, [input], ['vectors', 'gate', 'states']));
    const states = outputs.states.slice(firstToken * DIMENSIONS, (firstToken + tokens.length) * DIMENSIONS);
    return {
      vectors: outputs.vectors.slice(),
      gate: outputs.gate.slice(),
      tokens,
      tokenStates: toUnitRows(states),
    };
  }

  #plan(inputs: TokenizedText[]): Batch[] {
    return planBatches(
      this.#parts.backend,
      inputs.map((input) => input.ids.length),
    );
  }

  /** Only the outputs asked for are read back from the device. */
  async #run<Wanted extends Output>(
    batch: Batch,
    inputs: TokenizedText[],
    wanted: Wanted[],
  ): Promise<Record<Wanted, Float32Array>> {
    const names = wanted.map((output) => OUTPUTS[output]);
    const results = await this.#parts.session.run(this.#feeds(batch, inputs), names);
    const entries = wanted.map((output) => [output, results[OUTPUTS[output]]?.data]);
    return Object.fromEntries(entries) as Record<Wanted, Float32Array>;
  }

  #feeds({ members, rows, columns }: Batch, inputs: TokenizedText[]): InferenceSession.FeedsType {
    const { Tensor } = this.#parts;
    const ids = new Int32Array(rows * columns);
    const mask = new Float32Array(rows * columns);
    members.forEach((member, row) => {
      const input = inputs[member] as TokenizedText;
      ids.set(input.ids, row * columns);
      mask.fill(1, row * columns, row * columns + input.ids.length);
    });
    const positions = Int32Array.from({ length: columns }, (_, position) => position);
    return {
      [INPUTS.ids]: new Tensor('int32', ids, [rows, columns]),
      [INPUTS.positions]: new Tensor('int32', positions, [columns]),
      [INPUTS.mask]: new Tensor('float32', mask, [rows, 1, columns]),
    };
  }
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

function toUnitRows(states: Float32Array): Float32Array {
  for (let start = 0; start < states.length; start += DIMENSIONS) {
    const row = states.subarray(start, start + DIMENSIONS);
    const length = Math.hypot(...row) || 1;
    row.set(row.map((value) => value / length));
  }
  return states;
}
