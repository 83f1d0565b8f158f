import { randomBytes, utf8 } from '../../base/bytes.ts';
import type { Bytes, Cipher } from '../../base/cipher.ts';
import { joinBytes } from '../../base/pieces.ts';

const IV_BYTES = 12;

/** What stands in for encryption while the lock is off. */
export const NO_CIPHER: Cipher = {
  seal: (bytes) => Promise.resolve(bytes),
  open: (sealed) => Promise.resolve(sealed),
};

export function importKey(raw: Bytes): Promise<CryptoKey> {
  return crypto.subtle.importKey('raw', raw, 'AES-GCM', false, ['encrypt', 'decrypt']);
}

/** AES-GCM, laid out as IV, ciphertext, tag. The IV is random: a counter would repeat across tabs and restores. */
export function createCipher(key: CryptoKey): Cipher {
  return {
    async seal(bytes, context) {
      const iv = randomBytes(IV_BYTES);
      const sealed = await crypto.subtle.encrypt(
        { name: 'AES-GCM', iv, additionalData: utf8(context) },
        key,
        bytes,
      );
      return joinBytes([iv, new Uint8Array(sealed)]);
    },
    async open(sealed, context) {
      const algorithm = { name: 'AES-GCM', iv: sealed.subarray(0, IV_BYTES), additionalData: utf8(context) };
      return new Uint8Array(await crypto.subtle.decrypt(algorithm, key, sealed.subarray(IV_BYTES)));
    },
  };
}
