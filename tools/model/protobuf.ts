import protobuf from 'protobufjs/minimal.js';

// Fields are written one by one, in the caller's order. A schema would reorder them, which changes a graph's checksum.
const WIRE_TYPES = { varint: 0, lengthDelimited: 2, fixed32: 5 };

function tagged(field: number, wireType: keyof typeof WIRE_TYPES): protobuf.Writer {
  return protobuf.Writer.create().uint32((field << 3) | WIRE_TYPES[wireType]);
}

export function integer(field: number, value: number): Uint8Array {
  return tagged(field, 'varint').int64(value).finish();
}

export function float(field: number, value: number): Uint8Array {
  return tagged(field, 'fixed32').float(value).finish();
}

export function message(field: number, ...parts: Uint8Array[]): Uint8Array {
  return tagged(field, 'lengthDelimited').bytes(Buffer.concat(parts)).finish();
}

export function text(field: number, value: string): Uint8Array {
  return tagged(field, 'lengthDelimited').string(value).finish();
}
