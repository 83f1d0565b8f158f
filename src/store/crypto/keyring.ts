import * as v from 'valibot';
import { fromBase64, randomBytes, toBase64, utf8 } from '../../base/bytes.ts';
import type { Bytes, Cipher } from '../../base/cipher.ts';
import { DiaryError } from '../../base/errors.ts';
import { randomId } from '../../diary/memory.ts';
import { MIN_PASSPHRASE_LENGTH } from '../../diary/settings.ts';
import { createCipher, importKey } from './cipher.ts';
import { readRecoveryKey } from './recovery-key.ts';

const KEY_BYTES = 32;
const SALT_BYTES = 16;
const ARGON2_COST = { memoryKiB: 65_536, passes: 3 };

const base64 = v.pipe(v.string(), v.nonEmpty(), v.maxLength(200), v.base64());
const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

// The upper limits keep a backup file from asking for hours of work.
const wrappingSchema = v.object({
  kdf: v.literal('argon2id'),
  memoryKiB: between(8, 1_048_576),
  passes: between(1, 16),
  salt: v.pipe(base64, v.minLength(12)),
  wrappedKey: base64,
});
const keyringSchema = v.object({ keyId: v.string(), passphrase: wrappingSchema, recovery: wrappingSchema });

/** The diary's random key, wrapped once by the passphrase and once by the recovery key. It is not secret. */
export type Keyring = v.InferOutput<typeof keyringSchema>;
type Wrapping = v.InferOutput<typeof wrappingSchema>;

export function parseKeyring(value: unknown): Keyring {
  const result = v.safeParse(keyringSchema, value);
  if (result.success) return result.output;
  throw new DiaryError('damaged', 'The record that holds the encrypted key is damaged.');
}

async function deriveCipher(secret: string, cost: Omit<Wrapping, 'wrappedKey'>): Promise<Cipher> {
  const { argon2id } = await import('hash-wasm');
  const derived = await argon2id({
    // Keyboards differ in how they compose an accented letter.
    password: utf8(secret.normalize('NFKC')),
    salt: fromBase64(cost.salt),
    memorySize: cost.memoryKiB,
    iterations: cost.passes,
    parallelism: 1,
    hashLength: KEY_BYTES,
    outputType: 'binary',
  });
  return createCipher(await importKey(new Uint8Array(derived)));
}

const contextOf = (keyId: string): string => `whenabouts/1/key/${keyId}`;

async function wrap(rawKey: Bytes, keyId: string, secret: string): Promise<Wrapping> {
  const cost = { kdf: 'argon2id' as const, ...ARGON2_COST, salt: toBase64(randomBytes(SALT_BYTES)) };
  const cipher = await deriveCipher(secret, cost);
  return { ...cost, wrappedKey: toBase64(await cipher.seal(rawKey, contextOf(keyId))) };
}

async function unwrap(wrapping: Wrapping, keyId: string, secret: string | null): Promise<Bytes | null> {
  if (!secret) return null;
  const cipher = await deriveCipher(secret, wrapping);
  return cipher.open(fromBase64(wrapping.wrappedKey), contextOf(keyId)).catch(() => null);
}

async function rawKeyOf({ keyId, passphrase, recovery }: Keyring, secret: string): Promise<Bytes> {
  const rawKey =
    (await unwrap(recovery, keyId, readRecoveryKey(secret))) ?? (await unwrap(passphrase, keyId, secret));
  if (rawKey) return rawKey;
  throw new DiaryError('wrong-passphrase', 'That is the wrong passphrase or recovery key.');
}

function checkedPassphrase(passphrase: string): string {
  if (passphrase.length >= MIN_PASSPHRASE_LENGTH) return passphrase;
  throw new DiaryError('bad-input', `A passphrase needs at least ${MIN_PASSPHRASE_LENGTH} characters.`);
}

function checkedRecoveryKey(recoveryKey: string): string {
  const symbols = readRecoveryKey(recoveryKey);
  if (symbols) return symbols;
  throw new DiaryError('bad-input', 'A recovery key is eight groups of four letters and digits.');
}

export async function createKeyring(
  passphrase: string,
  recoveryKey: string,
): Promise<{ keyring: Keyring; key: CryptoKey }> {
  const keyId = randomId();
  const rawKey = randomBytes(KEY_BYTES);
  const keyring = {
    keyId,
    passphrase: await wrap(rawKey, keyId, checkedPassphrase(passphrase)),
    recovery: await wrap(rawKey, keyId, checkedRecoveryKey(recoveryKey)),
  };
  return { keyring, key: await importKey(rawKey) };
}

/** `secret` is the passphrase or the recovery key. */
export async function openKeyring(keyring: Keyring, secret: string): Promise<CryptoKey> {
  return importKey(await rawKeyOf(keyring, secret));
}

export async function withPassphrase(keyring: Keyring, secret: string, passphrase: string): Promise<Keyring> {
  const next = checkedPassphrase(passphrase);
  return { ...keyring, passphrase: await wrap(await rawKeyOf(keyring, secret), keyring.keyId, next) };
}

export async function withRecoveryKey(
  keyring: Keyring,
  secret: string,
  recoveryKey: string,
): Promise<Keyring> {
  const next = checkedRecoveryKey(recoveryKey);
  return { ...keyring, recovery: await wrap(await rawKeyOf(keyring, secret), keyring.keyId, next) };
}
