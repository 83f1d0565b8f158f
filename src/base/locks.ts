import { limitAsync } from 'es-toolkit';

export type Release = () => void;
export type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/** Gives turns within one thread, in the order asked for. */
export function oneAtATime(): InTurn {
  return limitAsync((work) => work(), 1);
}

/** Takes a Web Lock, which spans the origin's tabs, and keeps it until released or until this thread ends. */
export function holdLock(name: string, mode: LockMode, signal?: AbortSignal): Promise<Release> {
  return new Promise((granted, failed) => {
    navigator.locks
      .request(name, { mode, signal }, () => new Promise<void>((release) => granted(release)))
      .catch(failed);
  });
}

/** Takes a Web Lock only if no one holds it. */
export function tryLock(name: string): Promise<Release | null> {
  return new Promise((settled, failed) => {
    navigator.locks
      .request(name, { ifAvailable: true }, (lock) =>
        lock ? new Promise<void>((release) => settled(release)) : settled(null),
      )
      .catch(failed);
  });
}
