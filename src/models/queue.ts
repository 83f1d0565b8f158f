import { minBy } from 'es-toolkit';

const PRIORITIES = ['query', 'checking', 'indexing', 'attachments'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Background work holds off this long after a search's, which leaves the cores to ranking, painting and the next key. */
const QUIET_MS = 300;

type Job = { priority: Priority; resume?(): void };

const isForSearch = ({ priority }: Job): boolean => priority === 'query' || priority === 'checking';

/** Gives the processor to one call of one model at a time: the most urgent, and of those the earliest. */
export class WorkQueue {
  readonly #jobs = new Set<Job>();
  #running: Job | undefined;
  #quiet: ReturnType<typeof setTimeout> | undefined;

  async run<T>(priority: Priority, work: () => Promise<T>): Promise<T> {
    const job = { priority };
    this.#jobs.add(job);
    await this.#turnOf(job);
    try {
      return await work();
    } finally {
      this.#jobs.delete(job);
      // A job can fail while it is making way, as when its worker dies.
      if (this.#running === job) this.#running = undefined;
      if (isForSearch(job)) this.#keepQuiet();
      this.#next();
    }
  }

  /** For the running job: resolves once whatever is more urgent has been done. */
  async makeWay(): Promise<void> {
    const job = this.#running;
    this.#running = undefined;
    if (job) await this.#turnOf(job);
  }

  #turnOf(job: Job): Promise<void> {
    return new Promise((resume) => {
      job.resume = resume;
      this.#next();
    });
  }

  #keepQuiet(): void {
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => {
      this.#quiet = undefined;
      this.#next();
    }, QUIET_MS);
  }

  #next(): void {
    const job = minBy([...this.#jobs], ({ priority }) => PRIORITIES.indexOf(priority));
    if (!job || this.#running || (this.#quiet && !isForSearch(job))) return;
    this.#running = job;
    job.resume?.();
  }
}
