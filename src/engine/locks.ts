export type Release = () => void;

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

/** Gives turns within one thread, in the order asked for. */
export class Mutex {
  #last: Promise<void> = Promise.resolve();

  acquire(): Promise<Release> {
    const before = this.#last;
    return new Promise((granted) => {
      this.#last = new Promise((release) => void before.then(() => granted(release)));
    });
  }

  async run<T>(work: () => Promise<T>): Promise<T> {
    const release = await this.acquire();
    try {
      return await work();
    } finally {
      release();
    }
  }
}
