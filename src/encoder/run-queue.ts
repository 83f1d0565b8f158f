export type Priority = 'query' | 'passage';

/** Runs one job at a time, since overlapping runs throw in ONNX Runtime, and queries before passages. */
export class RunQueue {
  readonly #waiting: Record<Priority, (() => Promise<void>)[]> = { query: [], passage: [] };
  readonly #breathe: () => Promise<void>;
  #isRunning = false;

  /** `breathe` is awaited before each passage job, to let in the queries sent during the last run. */
  constructor(breathe: () => Promise<void> = () => Promise.resolve()) {
    this.#breathe = breathe;
  }

  run<T>(priority: Priority, job: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting[priority].push(() => Promise.resolve().then(job).then(resolve, reject));
      if (!this.#isRunning) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    const { query, passage } = this.#waiting;
    this.#isRunning = true;
    while (query.length + passage.length > 0) {
      if (query.length === 0) await this.#breathe();
      await (query.shift() ?? passage.shift())?.();
    }
    this.#isRunning = false;
  }
}
