import type { Bytes } from '../archive/source-file.ts';

/** Passes over line breaks, padding and anything else that is not Base64. */
export function decodeBase64(text: string): Bytes {
  const digits = base64Digits(text);
  const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function base64Digits(text: string): string {
  return text.replace(/[^A-Za-z\d+/]+/g, '');
}

export function encodeBase64(bytes: Uint8Array): string {
  const PIECE = 0x2000;
  let binary = '';
  for (let offset = 0; offset < bytes.length; offset += PIECE) {
    binary += String.fromCharCode(...bytes.subarray(offset, offset + PIECE));
  }
  return btoa(binary);
}
