let lastInLine: Promise<unknown> = Promise.resolve();

/**
 * Runs writes one at a time across all tabs. A transaction cannot do that here, since it would commit while
 * a value is being encrypted. Calls must not nest.
 */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  if (locks) return locks.request('whenabouts-write', work) as Promise<T>;
  // Node has no Web Locks, and no other tabs.
  const result = lastInLine.then(work);
  lastInLine = result.catch(() => undefined);
  return result;
}
