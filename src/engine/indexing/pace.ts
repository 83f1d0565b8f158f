const WINDOW_MS = 30_000;
/** The first runs are slow, and an estimate from them would alarm. */
const SETTLING_MS = 2000;

/** Estimates the time left from the passages embedded lately. */
export class Pace {
  #samples: { at: number; done: number }[] = [];
  #done = 0;

  record(passages: number, now: number): void {
    this.#done += passages;
    this.#samples.push({ at: now, done: this.#done });
    while (now - (this.#samples[1]?.at ?? now) > WINDOW_MS) this.#samples.shift();
  }

  /** After a pause, so that the idle time does not count as work. */
  reset(): void {
    this.#samples = [];
  }

  secondsFor(passages: number): number | null {
    const [first, last] = [this.#samples[0], this.#samples.at(-1)];
    if (!first || !last || last.at - first.at < SETTLING_MS) return null;
    return Math.ceil((passages * (last.at - first.at)) / (last.done - first.done) / 1000);
  }
}
