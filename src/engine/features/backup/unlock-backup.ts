import type { FoundBackup } from '../../../formats/backup/find-backup.ts';
import { type OpenBackup, openBackup } from '../../../formats/backup/read-backup.ts';
import { createCipher } from '../../../store/crypto/cipher.ts';
import { openKeyring, parseKeyring } from '../../../store/crypto/keyring.ts';
import type { Lock, OpenKeyring } from '../../../store/types.ts';

export interface UnlockedBackup {
  backup: OpenBackup;
  /** The backup's own lock, if it took a passphrase to open. */
  lock: OpenKeyring | null;
}

/** `secret` is the passphrase at the time of the backup, or the recovery key. */
export async function unlockBackup(found: FoundBackup, secret: string): Promise<UnlockedBackup> {
  const keyring = parseKeyring(found.manifest.keyring);
  const key = await openKeyring(keyring, secret);
  return { backup: await openBackup(found, createCipher(key)), lock: { keyring, key } };
}

/** Opens a plain backup, or one under this diary's own key. Returns null if it takes a passphrase. */
export async function openWithoutAsking(found: FoundBackup, lock: Lock): Promise<UnlockedBackup | null> {
  const { keyring } = found.manifest;
  if (!keyring) return { backup: await openBackup(found, null), lock: null };
  const own = await lock.sealing();
  if (!own || own.keyring.keyId !== keyring.keyId) return null;
  return { backup: await openBackup(found, own.cipher), lock: null };
}
