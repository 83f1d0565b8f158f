import { Mutex } from '../memory/mutex.ts';

/** For Node, which has no Web Locks and no other tabs. */
const turns = new Mutex();

/**
 * Runs writes one at a time across all tabs. A transaction cannot do that here, since it would commit while
 * a value is being encrypted. Calls must not nest.
 */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  return locks ? (locks.request('whenabouts-write', work) as Promise<T>) : turns.run(work);
}
