import * as v from 'valibot';
import { DiaryError } from '../../src/base/errors.ts';

const HEADER_LENGTH_BYTES = 8;

const MetadataSchema = v.optional(v.record(v.string(), v.string()), {});
const EntrySchema = v.object({
  dtype: v.picklist(['F32', 'I8']),
  shape: v.array(v.number()),
  data_offsets: v.tuple([v.number(), v.number()]),
});

export interface FloatTensor {
  dims: number[];
  data: Float32Array;
}

export type Tensors = Pick<Safetensors, 'tensor'>;

/** The tensors of a safetensors file, as float32. */
export class Safetensors {
  readonly metadata: Record<string, string>;
  readonly #fileName: string;
  readonly #header: Record<string, unknown>;
  readonly #data: Uint8Array;

  constructor(fileName: string, content: Buffer) {
    this.#fileName = fileName;
    try {
      const dataStart = HEADER_LENGTH_BYTES + Number(content.readBigUInt64LE(0));
      const json: unknown = JSON.parse(content.toString('utf8', HEADER_LENGTH_BYTES, dataStart));
      this.#header = v.parse(v.record(v.string(), v.unknown()), json);
      this.metadata = v.parse(MetadataSchema, this.#header.__metadata__);
      this.#data = content.subarray(dataStart);
    } catch (cause) {
      throw new DiaryError('damaged', `${fileName} is not a safetensors file.`, { cause });
    }
  }

  has(name: string): boolean {
    return name in this.#header;
  }

  /** An int8 `NAME.weight` is [inputs, outputs] with `NAME.scales`, and is given in PyTorch's layout. */
  tensor(name: string): FloatTensor {
    const entry = this.#header[name];
    if (!v.is(EntrySchema, entry)) {
      throw new DiaryError('damaged', `${this.#fileName} has no float32 tensor called ${name}.`);
    }
    // Copied, because a Float32Array cannot start at an odd offset.
    const bytes = new Uint8Array(this.#data.subarray(...entry.data_offsets));
    const count = entry.shape.reduce((product, size) => product * size, 1);
    if (bytes.length !== count * (entry.dtype === 'I8' ? 1 : Float32Array.BYTES_PER_ELEMENT)) {
      throw new DiaryError('damaged', `${this.#fileName} is cut short in ${name}.`);
    }
    if (entry.dtype === 'F32') return { dims: entry.shape, data: new Float32Array(bytes.buffer) };
    const [inputs = 0, outputs = 0] = entry.shape;
    const values = new Int8Array(bytes.buffer);
    const scales = this.tensor(name.replace(/\w+$/, 'scales')).data;
    const data = new Float32Array(count).map((_, at) => {
      const output = Math.floor(at / inputs);
      return (values[(at % inputs) * outputs + output] ?? 0) * (scales[output] ?? 0);
    });
    return { dims: [outputs, inputs], data };
  }
}
