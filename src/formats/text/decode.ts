import { analyse } from 'chardet';

const SAMPLE_BYTES = 4096;
/** chardet passes over its input once for each encoding that it knows. */
const GUESS_BYTES = 2 ** 14;
/** Text has a stray control code at most; in binary data about one byte in ten is one. */
const BINARY_CONTROL_SHARE = 0.04;
/** chardet names these, and no browser decodes them. */
const UNDECODABLE = /^(?:ASCII|UTF-32BE|ISO-2022-(?:KR|CN))$/;
const STRICT_UTF_8 = new TextDecoder('utf-8', { fatal: true });

export interface Decoded {
  /** Without a byte order mark. Line ends are as in the file. */
  text: string;
  /** Says how the text may be wrong. */
  doubt: string | null;
}

export function decodeStrictUtf8(bytes: Uint8Array): string | null {
  try {
    return STRICT_UTF_8.decode(bytes);
  } catch {
    return null;
  }
}

/** Returns null for bytes that are not text. */
export function decodeText(bytes: Uint8Array): Decoded | null {
  const utf8 = decodeStrictUtf8(bytes);
  // UTF-16 and ISO-2022-JP can be valid UTF-8 as well, but for their zero bytes and escapes.
  const isUtf8 = utf8 !== null && !utf8.includes('\0') && !utf8.includes('\x1b$');
  const decoded = isUtf8 ? { text: utf8, doubt: null } : decodeAs(encodingOf(bytes), bytes);
  return looksBinary(decoded.text) ? null : decoded;
}

/** A label for `TextDecoder`, or `UTF-32LE`. The bytes may be only the start of a file. */
export function encodingOf(bytes: Uint8Array): string {
  // chardet knows UTF-16 only by its byte order mark.
  const opening = String.fromCharCode(...bytes.subarray(0, 4).map(Math.sign));
  if (opening === '\x01\0\x01\0') return 'UTF-16LE';
  if (opening === '\0\x01\0\x01') return 'UTF-16BE';
  const sample = sampleOf(bytes);
  if (isDamagedUtf8(sample)) return 'UTF-8';
  const names = analyse(sample).map(({ name }) => name);
  const unicode = names.find((name) => /^(?:ISO-2022-JP|UTF-8|UTF-16.E)$/.test(name));
  return unicode ?? names.find((name) => !UNDECODABLE.test(name)) ?? 'windows-1252';
}

/** A code page seldom spells valid UTF-8 by chance. chardet gives UTF-8 up at one fault in ten letters. */
function isDamagedUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  return text.split(/[^\p{ASCII}\ufffd]/u).length > text.split('\ufffd').length;
}

/** From the first line that is not ASCII, since a header in English says nothing of the rest. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const first = bytes.findIndex((byte) => byte >= 0x80);
  const start = first < 0 ? 0 : Math.max(bytes.lastIndexOf(0x0a, first) + 1, first - 100);
  return bytes.subarray(start, start + GUESS_BYTES);
}

function decodeAs(encoding: string, bytes: Uint8Array): Decoded {
  if (encoding === 'UTF-32LE') return { text: decodeUtf32(bytes), doubt: null };
  const decoder = new TextDecoder(encoding);
  // Unless it is streaming, Node 20 reads Windows-1252's quotes and dashes as control codes.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  if (encoding.startsWith('UTF')) {
    return { text, doubt: text.includes('\ufffd') ? 'Some characters are damaged, and show as �.' : null };
  }
  const doubt = `Its encoding was guessed to be ${decoder.encoding}. If letters look wrong, save it as UTF-8.`;
  return { text, doubt };
}

function decodeUtf32(bytes: Uint8Array): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let text = '';
  for (let offset = 4; offset + 4 <= bytes.length; offset += 4) {
    const code = view.getUint32(offset, true);
    text += code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
  }
  return text;
}

function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  // White space and the escapes of colour codes belong in text.
  const controls = sample.match(/(?!\s|.\[)\p{Cc}/gu)?.length ?? 0;
  return controls > 2 && controls > sample.length * BINARY_CONTROL_SHARE;
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Text that was piped from a terminal, as jrnl's often is, has them around its dates. */
export function withoutColourCodes(text: string): string {
  return text.replace(/(?!\s)\p{Cc}\[[\d;]+m/gu, '');
}
