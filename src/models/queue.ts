const PRIORITIES = ['query', 'checking', 'indexing', 'attachments'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Background work holds off this long after a search's, which leaves the cores to ranking, painting and the next key. */
const QUIET_MS = 300;
/** For this long after a search, someone is taken to be typing. */
const TYPING_MS = 5000;

const isForSearch = (priority: Priority): boolean => priority === 'query' || priority === 'checking';

/**
 * Orders the work of all models. A call waits while a more urgent one is waiting or running, and for nothing else:
 * each worker has its own thread, and a less urgent call stops at the end of its run.
 */
export class WorkQueue {
  readonly #jobs = new Set<{ priority: Priority }>();
  readonly #waiting = new Map<() => void, Priority>();
  #quiet: ReturnType<typeof setTimeout> | undefined;
  #searchedAt = -Infinity;

  async run<T>(priority: Priority, work: () => Promise<T>): Promise<T> {
    const job = { priority };
    this.#jobs.add(job);
    try {
      // Without a pause, so that the caller can do work of its own while the worker does this.
      if (this.#mustWait(priority)) await this.makeWay(priority);
      return await work();
    } finally {
      this.#jobs.delete(job);
      if (isForSearch(priority)) this.#keepQuiet();
      this.#release();
    }
  }

  /** Resolves once whatever is more urgent has been done. */
  async makeWay(priority: Priority): Promise<{ isTyping: boolean }> {
    while (this.#mustWait(priority)) await new Promise<void>((resume) => this.#waiting.set(resume, priority));
    return { isTyping: Date.now() - this.#searchedAt < TYPING_MS };
  }

  #mustWait(priority: Priority): boolean {
    const moreUrgent: Priority[] = PRIORITIES.slice(0, PRIORITIES.indexOf(priority));
    if (this.#quiet && !isForSearch(priority)) return true;
    return [...this.#jobs].some((job) => moreUrgent.includes(job.priority));
  }

  #keepQuiet(): void {
    this.#searchedAt = Date.now();
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => {
      this.#quiet = undefined;
      this.#release();
    }, QUIET_MS);
  }

  #release(): void {
    for (const [resume, priority] of this.#waiting)
      if (!this.#mustWait(priority) && this.#waiting.delete(resume)) resume();
  }
}
