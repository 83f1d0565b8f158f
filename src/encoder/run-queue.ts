export type Priority = 'query' | 'passage';

/** Calls back once other work has had its chance, and returns the way to cancel that. */
export type Defer = (resume: () => void, isAfterQuery: boolean) => () => void;

const atOnce: Defer = (resume) => {
  queueMicrotask(resume);
  return () => {};
};

/** Runs one job at a time, since overlapping runs throw in ONNX Runtime, and queries before passages. */
export class RunQueue {
  readonly #waiting: Record<Priority, (() => Promise<void>)[]> = { query: [], passage: [] };
  readonly #defer: Defer;
  #isDraining = false;
  #wasLastQuery = false;
  #interrupt = (): void => {};

  /** A run blocks its thread. `defer` comes before each passage, to let in the queries sent meanwhile. */
  constructor(defer: Defer = atOnce) {
    this.#defer = defer;
  }

  run<T>(priority: Priority, job: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting[priority].push(() => Promise.resolve().then(job).then(resolve, reject));
      if (priority === 'query') this.#interrupt();
      if (!this.#isDraining) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    const { query, passage } = this.#waiting;
    this.#isDraining = true;
    while (query.length + passage.length > 0) {
      if (query.length === 0) await this.#makeWay();
      this.#wasLastQuery = query.length > 0;
      await (query.shift() ?? passage.shift())?.();
    }
    this.#isDraining = false;
  }

  #makeWay(): Promise<void> {
    return new Promise((resume) => {
      const cancel = this.#defer(resume, this.#wasLastQuery);
      this.#interrupt = () => {
        cancel();
        resume();
      };
    });
  }
}
