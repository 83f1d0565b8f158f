import { fromBase64 } from '../../base/bytes.ts';
import type { Bytes } from '../archive/source-file.ts';

/** Passes over line breaks, padding and anything else that is not Base64. */
export function decodeBase64(text: string): Bytes {
  const digits = base64Digits(text);
  return fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

export function base64Digits(text: string): string {
  return text.replace(/[^A-Za-z\d+/]+/g, '');
}
