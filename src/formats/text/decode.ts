/** What bytes 0x80 to 0x9F mean in Windows-1252. Node 20's decoder reads them as Latin-1 control codes. */
const WINDOWS_1252_PUNCTUATION = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const SAMPLE_BYTES = 4096;
/** Text has a stray control code at most; in binary data about one byte in ten is one. */
const BINARY_CONTROL_SHARE = 0.04;

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

export function decodeStrictUtf8(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** By the byte order mark, or else by the zero bytes that UTF-16 puts beside every Latin letter. */
export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeroShare = (parity: number): number =>
    sample.filter((byte, index) => byte === 0 && index % 2 === parity).length / (sample.length / 2);
  const [even, odd] = [zeroShare(0), zeroShare(1)];
  if (odd > 0.3 && even < 0.1) return 'utf-16le';
  return even > 0.3 && odd < 0.1 ? 'utf-16be' : 'utf-8';
}

export interface Decoded {
  /** Without a byte order mark. Line ends are as in the file. */
  text: string;
  /** Says how the text may be wrong. */
  doubt: string | null;
}

/** Returns null for bytes that are not text. */
export function decodeText(bytes: Uint8Array): Decoded | null {
  const decoded = decodeAnyBytes(bytes);
  return looksBinary(decoded.text) ? null : decoded;
}

function decodeAnyBytes(bytes: Uint8Array): Decoded {
  const isUtf32 = bytes[0] === 0xff && bytes[1] === 0xfe && bytes[2] === 0 && bytes[3] === 0;
  if (isUtf32) return { text: decodeUtf32(bytes), doubt: null };
  const encoding = encodingOf(bytes);
  const clean = encoding === 'utf-8' ? decodeStrictUtf8(bytes) : new TextDecoder(encoding).decode(bytes);
  if (clean !== null) return { text: clean, doubt: null };

  // Windows-1252 almost never spells valid UTF-8 by chance, so more good sequences than bad means damage.
  const lenient = new TextDecoder().decode(bytes);
  const isMarked = bytes[0] === 0xef && bytes[1] === 0xbb;
  if (isMarked || countOf(lenient, /[^\p{ASCII}\ufffd]/gu) > countOf(lenient, /\ufffd/g)) {
    return { text: lenient, doubt: 'Some characters are damaged, and show as �.' };
  }
  const text = new TextDecoder('latin1')
    .decode(bytes)
    .replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252_PUNCTUATION.charAt(code.charCodeAt(0) - 0x80));
  const isOtherScript = /\P{ASCII}{4}/u.test(text);
  return {
    text,
    doubt: isOtherScript
      ? 'Its encoding is not known, so it was read as Western European. If letters look wrong, save it as UTF-8.'
      : null,
  };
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
  const controls = countOf(sample, /(?!\s|.\[)\p{Cc}/gu);
  return controls > 2 && controls > sample.length * BINARY_CONTROL_SHARE;
}

function countOf(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Text that was piped from a terminal, as jrnl's often is, has them around its dates. */
export function withoutColourCodes(text: string): string {
  return text.replace(/(?!\s)\p{Cc}\[[\d;]+m/gu, '');
}
