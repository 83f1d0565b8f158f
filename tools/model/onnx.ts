import { float, integer, message, text } from './protobuf.ts';

/** Field numbers and constants are those of onnx.proto. */
export const ELEMENT_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, float16: 10 } as const;
export type ElementType = keyof typeof ELEMENT_TYPES;

const IR_VERSION = 8;
const OPSETS = { '': 17, 'com.microsoft': 1 };
const FIELDS = {
  model: { irVersion: 1, producer: 2, graph: 7, opset: 8 },
  opset: { domain: 1, version: 2 },
  graph: { node: 1, name: 2, initializer: 5, input: 11, output: 12 },
  node: { input: 1, output: 2, name: 3, op: 4, attribute: 5, domain: 7 },
  attribute: { name: 1, float: 2, int: 3, ints: 8, type: 20 },
  tensor: { dims: 1, type: 2, name: 8, rawData: 9, externalData: 13, dataLocation: 14 },
  entry: { key: 1, value: 2 },
  value: { name: 1, type: 2 },
  type: { tensor: 1, elementType: 1, shape: 2, dim: 1, dimValue: 1, dimName: 2 },
} as const;
const ATTRIBUTE_TYPES = { float: 1, int: 2, ints: 7 } as const;
const EXTERNAL_LOCATION = 1;

/** A bare number is an integer. */
type Attribute = number | number[] | { float: number };
export type Attributes = Record<string, Attribute>;
type Shape = (number | string)[];

/** A tensor whose bytes lie in a weights file. */
export interface StoredTensor {
  name: string;
  type: ElementType;
  dims: number[];
  file: string;
  offset: number;
  bytes: number;
}

/** Writes an ONNX graph. Values are known by their names, and `ms.` marks a com.microsoft operator. */
export class OnnxGraph {
  readonly #fields: Uint8Array[] = [];
  readonly #declared = new Set<string>();
  #count = 0;

  input(name: string, type: ElementType, shape: Shape): string {
    this.#fields.push(valueInfo(FIELDS.graph.input, name, type, shape));
    return name;
  }

  output(name: string, value: string, shape: Shape): void {
    this.#node('Identity', [value], [name], {});
    this.#fields.push(valueInfo(FIELDS.graph.output, name, 'float32', shape));
  }

  op(op: string, inputs: string[], attributes: Attributes = {}): string {
    const output = this.#newName(op);
    this.#node(op, inputs, [output], attributes);
    return output;
  }

  /** Equal parts along the last axis. */
  split(value: string, parts: number): string[] {
    const outputs = Array.from({ length: parts }, () => this.#newName('Split'));
    this.#node('Split', [value], outputs, { axis: -1 });
    return outputs;
  }

  floats(values: number[], dims: number[]): string {
    return this.#inline('float32', dims, Float32Array.from(values).buffer);
  }

  integers(values: number[]): string {
    return this.#inline(
      'int64',
      [values.length],
      BigInt64Array.from(values, (value) => BigInt(value)).buffer,
    );
  }

  stored(tensor: StoredTensor): string {
    if (this.#declared.has(tensor.name)) return tensor.name;
    this.#declared.add(tensor.name);
    const place = { location: tensor.file, offset: tensor.offset, length: tensor.bytes };
    const entries = Object.entries(place).map(([key, value]) =>
      message(
        FIELDS.tensor.externalData,
        text(FIELDS.entry.key, key),
        text(FIELDS.entry.value, String(value)),
      ),
    );
    const location = integer(FIELDS.tensor.dataLocation, EXTERNAL_LOCATION);
    return this.#initializer(tensor.name, tensor.type, tensor.dims, [...entries, location]);
  }

  toBytes(name: string): Uint8Array {
    const opsets = Object.entries(OPSETS).map(([domain, version]) =>
      message(FIELDS.model.opset, text(FIELDS.opset.domain, domain), integer(FIELDS.opset.version, version)),
    );
    return Buffer.concat([
      integer(FIELDS.model.irVersion, IR_VERSION),
      text(FIELDS.model.producer, 'whenabouts'),
      message(FIELDS.model.graph, text(FIELDS.graph.name, name), ...this.#fields),
      ...opsets,
    ]);
  }

  #newName(stem: string): string {
    return `${stem}_${this.#count++}`;
  }

  #inline(type: ElementType, dims: number[], data: ArrayBuffer): string {
    const content = message(FIELDS.tensor.rawData, new Uint8Array(data));
    return this.#initializer(this.#newName('constant'), type, dims, [content]);
  }

  #initializer(name: string, type: ElementType, dims: number[], content: Uint8Array[]): string {
    this.#fields.push(
      message(
        FIELDS.graph.initializer,
        ...dims.map((size) => integer(FIELDS.tensor.dims, size)),
        integer(FIELDS.tensor.type, ELEMENT_TYPES[type]),
        text(FIELDS.tensor.name, name),
        ...content,
      ),
    );
    return name;
  }

  #node(op: string, inputs: string[], outputs: string[], attributes: Attributes): void {
    this.#fields.push(
      message(
        FIELDS.graph.node,
        ...inputs.map((name) => text(FIELDS.node.input, name)),
        ...outputs.map((name) => text(FIELDS.node.output, name)),
        text(FIELDS.node.name, outputs.join('+')),
        text(FIELDS.node.op, op.replace('ms.', '')),
        text(FIELDS.node.domain, op.startsWith('ms.') ? 'com.microsoft' : ''),
        ...Object.entries(attributes).map(([name, value]) =>
          message(FIELDS.node.attribute, text(FIELDS.attribute.name, name), ...attributeValue(value)),
        ),
      ),
    );
  }
}

function attributeValue(value: Attribute): Uint8Array[] {
  const fields = FIELDS.attribute;
  if (typeof value === 'number')
    return [integer(fields.type, ATTRIBUTE_TYPES.int), integer(fields.int, value)];
  if (Array.isArray(value)) {
    return [integer(fields.type, ATTRIBUTE_TYPES.ints), ...value.map((item) => integer(fields.ints, item))];
  }
  return [integer(fields.type, ATTRIBUTE_TYPES.float), float(fields.float, value.float)];
}

function valueInfo(field: number, name: string, type: ElementType, shape: Shape): Uint8Array {
  const fields = FIELDS.type;
  const dims = shape.map((size) =>
    message(
      fields.dim,
      typeof size === 'number' ? integer(fields.dimValue, size) : text(fields.dimName, size),
    ),
  );
  const tensor = message(
    fields.tensor,
    integer(fields.elementType, ELEMENT_TYPES[type]),
    message(fields.shape, ...dims),
  );
  return message(field, text(FIELDS.value.name, name), message(FIELDS.value.type, tensor));
}
