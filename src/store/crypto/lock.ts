import { DiaryError } from '../../base/errors.ts';
import type { Connection } from '../db/connection.ts';
import { lockedError } from '../db/failures.ts';
import { type Generation, readHeader } from '../db/generations.ts';
import type { Lock, OpenKeyring } from '../types.ts';
import { createCipher } from './cipher.ts';
import type { KeyHolder } from './key-holder.ts';
import { createKeyring, type Keyring, openKeyring, withPassphrase, withRecoveryKey } from './keyring.ts';

/** Read afresh, because another tab may have changed the passphrase. */
async function keyringOf({ db }: Generation): Promise<Keyring | null> {
  return (await readHeader(db))?.keyring ?? null;
}

async function requireKeyring(generation: Generation): Promise<Keyring> {
  const keyring = await keyringOf(generation);
  if (!keyring) throw new DiaryError('bad-input', 'The lock is not on.');
  return keyring;
}

export async function currentLock(generation: Generation, keys: KeyHolder): Promise<OpenKeyring | null> {
  const keyring = await keyringOf(generation);
  if (!keyring) return null;
  const key = keys.keyFor(keyring.keyId);
  if (!key) throw lockedError();
  return { keyring, key };
}

export function createLock(connection: Connection, keys: KeyHolder): Lock {
  async function unlock(secret: string): Promise<void> {
    const keyring = await connection.use(requireKeyring);
    keys.share(keyring.keyId, await openKeyring(keyring, secret));
  }

  function rewrap(change: (keyring: Keyring) => Promise<Keyring>): Promise<void> {
    return connection.useInTurn(async (generation) => {
      const keyring = await change(await requireKeyring(generation));
      await generation.db.setMeta('header', { ...generation.header, keyring });
    });
  }

  return {
    state: () =>
      connection.use(async (generation) => {
        const keyring = await keyringOf(generation);
        return keyring ? keys.stateFor(keyring.keyId) : 'off';
      }),
    unlock,
    beginLocking: () => keys.beginLocking(),
    finishLocking: () => keys.finishLocking(),
    async turnOn(passphrase, recoveryKey, progress) {
      const { rewrite } = await import('../db/rewrite.ts');
      const lock = await createKeyring(passphrase, recoveryKey);
      await connection.write(async (diary) => {
        const keyId = diary.header.keyring?.keyId;
        if (keyId === lock.keyring.keyId) return;
        if (keyId) throw new DiaryError('bad-input', 'The lock is already on.');
        // The other tabs need the key by the time that they find the new generation.
        keys.share(lock.keyring.keyId, lock.key);
        await rewrite(diary, { lock }, progress);
      });
    },
    async turnOff(secret, progress) {
      const { rewrite } = await import('../db/rewrite.ts');
      await unlock(secret);
      await connection.write((diary) => rewrite(diary, { lock: null }, progress));
      keys.beginLocking();
      keys.finishLocking();
    },
    changePassphrase: (secret, passphrase) =>
      rewrap((keyring) => withPassphrase(keyring, secret, passphrase)),
    changeRecoveryKey: (secret, recoveryKey) =>
      rewrap((keyring) => withRecoveryKey(keyring, secret, recoveryKey)),
    async sealing() {
      const lock = await connection.use((generation) => currentLock(generation, keys));
      return lock && { keyring: lock.keyring, cipher: createCipher(lock.key) };
    },
  };
}
