/** Requests to the encoders that are under way together, so that no worker waits while the last is stored. */
export class Lanes {
  readonly #running = new Set<Promise<void>>();
  readonly #failures: unknown[] = [];
  #embedded = 0;

  /** Starts requests until so many are under way. `embed` says how many passages it has done. */
  fill(width: number, embed: () => Promise<number>): void {
    while (this.#running.size < width && this.#failures.length === 0) {
      const lane: Promise<void> = embed()
        .then(
          (count) => void (this.#embedded += count),
          (error: unknown) => void this.#failures.push(error),
        )
        .finally(() => this.#running.delete(lane));
      this.#running.add(lane);
    }
  }

  /** Waits for some passages to be done, and returns how many. Zero means that nothing is under way any more. */
  async collect(): Promise<number> {
    while (this.#running.size > 0 && (this.#embedded === 0 || this.#failures.length > 0))
      await Promise.race(this.#running);
    if (this.#failures.length > 0) throw this.#failures.splice(0)[0];
    const embedded = this.#embedded;
    this.#embedded = 0;
    return embedded;
  }
}
