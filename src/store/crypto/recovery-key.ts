import { randomBytes } from '../../base/bytes.ts';

/** Crockford's base 32, which leaves out the letters that are misread from paper. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const SYMBOLS = 32;
const SHAPE = new RegExp(`^[${ALPHABET}]{${SYMBOLS}}$`);

/** 160 random bits, in groups of four symbols. */
export function createRecoveryKey(): string {
  const symbols = Array.from(randomBytes(SYMBOLS), (byte) => ALPHABET.charAt(byte % ALPHABET.length));
  return symbols.join('').replace(/(.{4})(?=.)/g, '$1-');
}

/** The bare symbols of a key typed in any case and grouping, or null if the text cannot be one. */
export function readRecoveryKey(typed: string): string | null {
  const symbols = typed.toUpperCase().replace(/[\s-]/g, '').replace(/O/g, '0').replace(/[IL]/g, '1');
  return SHAPE.test(symbols) ? symbols : null;
}
