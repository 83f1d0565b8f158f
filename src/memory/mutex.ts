export type Release = () => void;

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
