import * as v from 'valibot';
import { fromBase64, toHex, utf8 } from '../../base/bytes.ts';
import { DiaryError } from '../../base/errors.ts';
import type { Unlocked } from '../db/connection.ts';
import type { Header } from '../db/diary-database.ts';

const hmacKeys = new WeakMap<Header, Promise<CryptoKey>>();

/** The key of the diary's digests, in base 64. */
export async function readSecret({ codec, header }: Unlocked): Promise<string> {
  const secret = await codec.decode(['secret'], header.secret, (value) => v.parse(v.string(), value));
  if (secret === undefined)
    throw new DiaryError('damaged', 'The record that identifies this diary is damaged.');
  return secret;
}

async function importHmacKey(diary: Unlocked): Promise<CryptoKey> {
  const secret = fromBase64(await readSecret(diary));
  return crypto.subtle.importKey('raw', secret, { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
}

export async function digest(diary: Unlocked, text: string): Promise<string> {
  const key = hmacKeys.get(diary.header) ?? importHmacKey(diary);
  hmacKeys.set(diary.header, key);
  return toHex(new Uint8Array(await crypto.subtle.sign('HMAC', await key, utf8(text))));
}
