import { debounce, pull } from 'es-toolkit';
import type { CrashGuard } from './device/crash-guard.ts';
import type { LauncherPorts, Running } from './launcher.ts';
import type { Call, Model } from './tasks.ts';
import type { PackWorker } from './worker-client.ts';

/** So many calls that found no free worker are a backlog, and not one edited entry. */
const BACKLOG_CALLS = 8;
const IDLE_MS = 30_000;
/** With fewer of its own, the pool goes on borrowing the worker that answers queries. */
const SELF_RELIANT = 2;

export interface PoolPorts<M extends Model> extends Pick<LauncherPorts<M>, 'name' | 'poolSize' | 'spawn'> {
  /** A pool that crashes the page is given up, and the model goes on without it. */
  poolGuard: CrashGuard;
  /** How many more workers the memory budget holds. Negative once other packs need some of it back. */
  room(): number;
}

/** Starts more WASM workers side by side: all of them, or none. */
async function launchPool<M extends Model>(count: number, ports: PoolPorts<M>): Promise<Running<M>[]> {
  await ports.poolGuard.check('wasm');
  const workers = Array.from({ length: count }, () => ports.spawn());
  async function start(worker: PackWorker<M>): Promise<Running<M>> {
    return { ...worker, facts: await worker.start({ threads: 1 }), backend: 'wasm' };
  }
  try {
    await Promise.all(workers.map((worker) => worker.fetch(ports.name, 'wasm', () => {})));
    return await ports.poolGuard.run('wasm', async (isSafe) => {
      if (!isSafe) throw new Error('This device has too little memory for a pool.');
      return Promise.all(workers.map(start));
    });
  } catch (error) {
    for (const worker of workers) worker.stop();
    throw error;
  }
}

/** Single-threaded workers for a backlog of passages. They start when there is one, and end when it is done. */
export class WorkerPool<M extends Model> {
  readonly #first: Running<M>;
  readonly #ports: PoolPorts<M>;
  readonly #busy = new Set<Running<M>>();
  readonly #disband = debounce(() => this.#busy.size === 0 && this.#dismissAll(), IDLE_MS);
  readonly #own: Running<M>[] = [];
  readonly #waiting: (() => void)[] = [];
  #starting = 0;
  #delayedCalls = 0;
  #mayGrow = true;

  /** `first` answers queries, and takes the passages until the pool has workers of its own. */
  constructor(first: Running<M>, ports: PoolPorts<M>) {
    this.#first = first;
    this.#ports = ports;
  }

  /** Its own workers, with those that are starting. */
  get size(): number {
    return this.#own.length + this.#starting;
  }

  /** Rejects only if the first worker fails. The work of another that fails is passed on. */
  readonly call: Call<M> = async (priority, work) => {
    const worker = await this.#take();
    try {
      return await worker.call(priority, work);
    } catch (error) {
      if (worker === this.#first) throw error;
      this.#mayGrow = false;
      this.#dismiss(worker);
    } finally {
      this.#giveBack(worker);
    }
    return this.call(priority, work);
  };

  stop(): void {
    this.#mayGrow = false;
    this.#disband.cancel();
    this.#dismissAll();
  }

  async #take(): Promise<Running<M>> {
    for (let isDelayed = false; ; isDelayed = true) {
      const workers = this.#own.length < SELF_RELIANT ? [...this.#own, this.#first] : this.#own;
      const free = workers.find((worker) => !this.#busy.has(worker));
      if (free) {
        this.#busy.add(free);
        return free;
      }
      if (!isDelayed && ++this.#delayedCalls >= BACKLOG_CALLS) void this.#grow();
      await new Promise<void>((resume) => this.#waiting.push(resume));
    }
  }

  #giveBack(worker: Running<M>): void {
    this.#busy.delete(worker);
    if (worker !== this.#first && this.#ports.room() < 0) this.#dismiss(worker);
    this.#disband();
    this.#wake();
  }

  async #grow(): Promise<void> {
    const { poolSize } = this.#ports;
    const count = Math.min(poolSize - this.size, this.#ports.room());
    if (!this.#mayGrow || this.#starting > 0 || count < 1 || poolSize < SELF_RELIANT) return;
    this.#starting = count;
    const started = await launchPool(count, this.#ports).catch(() => []);
    this.#starting = 0;
    this.#own.push(...started);
    // The server may have been given a new model since the first worker started.
    const isSame = ({ facts }: Running<M>): boolean => facts.modelId === this.#first.facts.modelId;
    if (!this.#mayGrow || started.length === 0 || !started.every(isSame)) return this.stop();
    this.#disband();
    this.#wake();
  }

  #wake(): void {
    for (const resume of this.#waiting.splice(0)) resume();
  }

  #dismiss(worker: Running<M>): void {
    pull(this.#own, [worker]);
    worker.stop();
  }

  #dismissAll(): void {
    this.#delayedCalls = 0;
    for (const worker of this.#own.splice(0)) worker.stop();
  }
}
