import { Dexie } from 'dexie';
import { DiaryError } from '../../base/errors.ts';

/** Another tab replaced or erased the database since this one connected. */
export class StaleConnection extends Error {}

/** Dexie wraps what the browser threw, so a full disk may arrive as an AbortError. */
function isNamed(error: unknown, name: string): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { inner, failures = [] } = error as { inner?: unknown; failures?: unknown[] };
  return (error as Error).name === name || [inner, ...failures].some((cause) => isNamed(cause, name));
}

function isStorageError(error: unknown): error is Error {
  return (
    error instanceof DOMException || error instanceof Dexie.DexieError || error instanceof StaleConnection
  );
}

/** Chromium keeps a large value in a file of its own, and fails the whole read if that file is gone. */
export function isUnreadableValue(error: unknown): boolean {
  return isNamed(error, 'NotReadableError');
}

/** Safari drops connections in the background and has several names for it, so all but a full disk qualify. */
export function isWorthReconnecting(error: unknown): boolean {
  return isStorageError(error) && !isNamed(error, 'QuotaExceededError');
}

/** Puts a failure of the browser's storage in words for the user. Other errors pass as they are. */
export function explained(error: unknown): unknown {
  if (!isStorageError(error)) return error;
  if (isNamed(error, 'QuotaExceededError')) {
    const message = 'The storage on this device is full. Free some space or empty the trash, then try again.';
    return new DiaryError('storage-full', message, { cause: error });
  }
  return new DiaryError('storage-failed', `The browser’s storage failed: ${error.message}`, { cause: error });
}

export function lockedError(): DiaryError {
  return new DiaryError('locked', 'The diary is locked. Enter your passphrase to go on.');
}
