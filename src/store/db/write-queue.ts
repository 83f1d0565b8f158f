import { oneAtATime } from '../../base/locks.ts';

/** For Node, which has no Web Locks and no other tabs. */
const inLocalTurn = oneAtATime();

/** Held, shared, by each write that a person is waiting for. */
const URGENT_LOCK = 'whenabouts-urgent';
/** Someone who has just saved is likely to be typing still. */
const WRITING_SPELL_MS = 5000;
const BATCH_SIZES = { alone: 250, besideWriter: 10 };

let urgentSeenAt = Number.NEGATIVE_INFINITY;

/**
 * Runs writes one at a time across all tabs. A transaction cannot do that here, since it would commit while
 * a value is being encrypted. Calls must not nest.
 */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  return locks ? (locks.request('whenabouts-write', work) as Promise<T>) : inLocalTurn(work);
}

/** Runs a write that a person is waiting for. Bulk work in every tab stops at its next `giveWay` until it is done. */
export function urgently<T>(write: () => Promise<T>): Promise<T> {
  urgentSeenAt = Date.now();
  const written = write();
  // The write does not wait for the lock, which is only a sign to others.
  const ended = written.catch(() => {});
  globalThis.navigator?.locks?.request(URGENT_LOCK, { mode: 'shared' }, () => ended).catch(() => {});
  return written;
}

/** For bulk work, between its steps and never inside a turn: lets messages in, and waits for urgent writes. */
export async function giveWay(): Promise<void> {
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  if (!locks || (await locks.request(URGENT_LOCK, { ifAvailable: true }, (lock) => lock !== null))) return;
  await locks.request(URGENT_LOCK, () => {});
  urgentSeenAt = Date.now();
}

/** How many entries bulk work may take in one step. A step cannot be interrupted, so it is short beside a writer. */
export function batchSize(): number {
  return Date.now() - urgentSeenAt < WRITING_SPELL_MS ? BATCH_SIZES.besideWriter : BATCH_SIZES.alone;
}

/** The items in batches of that size, giving way before each. */
export async function* politeBatches<T>(items: readonly T[]): AsyncGenerator<T[]> {
  for (let start = 0; start < items.length; ) {
    await giveWay();
    const batch = items.slice(start, start + batchSize());
    start += batch.length;
    yield batch;
  }
}
