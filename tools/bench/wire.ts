type Bytes = Float32Array | Uint8Array;

function toBase64(array: Bytes): string {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

function fromBase64(text: string): Uint8Array {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/** JSON that can carry the typed arrays of an encoding between Node and the browser. */
export function toWire(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) => {
    if (item instanceof Float32Array) return { float32: toBase64(item) };
    return item instanceof Uint8Array ? { uint8: toBase64(item) } : item;
  });
}

export function fromWire<T>(text: string): T {
  return JSON.parse(text, (_key, item: { float32?: string; uint8?: string } | null) => {
    if (item?.float32 !== undefined) return new Float32Array(fromBase64(item.float32).buffer);
    return item?.uint8 === undefined ? item : fromBase64(item.uint8);
  }) as T;
}
