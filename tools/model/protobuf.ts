/** The three wire types of Protocol Buffers that an ONNX graph needs. A message is its fields, joined. */
const VARINT = 0;
const LENGTH_DELIMITED = 2;
const FIXED_32 = 5;

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return Uint8Array.of(...bytes, Number(rest));
}

function tag(field: number, wireType: number): Uint8Array {
  return varint((field << 3) | wireType);
}

export function integer(field: number, value: number): Uint8Array {
  return Buffer.concat([tag(field, VARINT), varint(value)]);
}

export function float(field: number, value: number): Uint8Array {
  return Buffer.concat([tag(field, FIXED_32), new Uint8Array(Float32Array.of(value).buffer)]);
}

export function message(field: number, ...parts: Uint8Array[]): Uint8Array {
  const body = Buffer.concat(parts);
  return Buffer.concat([tag(field, LENGTH_DELIMITED), varint(body.length), body]);
}

export function text(field: number, value: string): Uint8Array {
  return message(field, Buffer.from(value));
}
