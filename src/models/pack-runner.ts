import { pick } from 'es-toolkit';
import { DiaryError, messageOf } from '../base/errors.ts';
import { oneAtATime } from '../base/locks.ts';
import type { DeviceRecords } from './device/device-record.ts';
import type { GpuSupport } from './device/gpu.ts';
import { launchChosen, timeBoth } from './launch-chosen.ts';
import type { LauncherPorts, Running } from './launcher.ts';
import type { PoolPorts, WorkerPool } from './pool.ts';
import type { Priority } from './queue.ts';
import { type Backend, type BackendChoice, IDLE_STATUS, type PackStatus, type Roles } from './status.ts';
import type { Model } from './tasks.ts';

/** A back end that is lost this often within the window is given up. */
const LOSS_LIMITS: Record<Backend, number> = { wasm: 3, webgpu: 2 };
const LOSS_WINDOW_MS = 15 * 60_000;

let uses = 0;

export interface RunnerPorts<M extends Model> extends Omit<LauncherPorts<M>, 'report'>, PoolPorts<M> {
  records: DeviceRecords;
  probeGpu(): Promise<GpuSupport>;
  onChange(change: Partial<PackStatus>): void;
}

/** Starts one pack's workers, and replaces them when they fail or the user chooses others. */
export class PackRunner<M extends Model = Model> {
  /** Higher than that of any pack used earlier. */
  lastUse = 0;
  readonly #ports: RunnerPorts<M> & LauncherPorts<M>;
  readonly #inTurn = oneAtATime();
  readonly #calls = new Set<Promise<unknown>>();
  #status: PackStatus;
  /** The worker spawned last, which may still be downloading. */
  #newest: { stop(): void } | undefined;
  #workers: Roles<Running<M>> | null = null;
  #pool: WorkerPool<M> | null = null;
  #model: M | null = null;
  #losses: { backend: Backend; at: number }[] = [];

  constructor(ports: RunnerPorts<M>, isOn: boolean) {
    this.#status = { ...IDLE_STATUS, isOn };
    const spawn: RunnerPorts<M>['spawn'] = () => {
      if (!this.#status.isOn) throw this.#unavailable();
      return (this.#newest = ports.spawn());
    };
    this.#ports = { ...ports, spawn, report: (change) => this.#report(change) };
  }

  status(): PackStatus {
    return this.#status;
  }

  /** The workers that it has for a backlog, beside those in its status. */
  pooledCount(): number {
    return this.#pool?.size ?? 0;
  }

  /** Null unless it is ready. Its calls reject with `model-unavailable` when it cannot recover. */
  current(): M | null {
    return this.#model;
  }

  /** Loads the pack unless it is loaded or has failed, and waits out any restart. */
  async load(): Promise<M> {
    if (!this.#status.isOn) throw this.#unavailable();
    if (this.#status.phase === 'idle') void this.#restart();
    const model = this.#model ?? (await this.#inTurn(async () => this.#model));
    if (!model && this.#status.phase === 'failed') throw this.#unavailable();
    return model ?? this.load();
  }

  /** Ends its workers once the calls that they have taken on are done. The next call loads it again. */
  async unload(): Promise<void> {
    const workers = Object.values<Running<M>>(this.#workers ?? {});
    this.#workers = null;
    this.#stop({ phase: 'idle' });
    await Promise.allSettled(this.#calls);
    for (const worker of workers) worker.stop();
  }

  switchOn(isStored: boolean): void {
    this.#report({ isOn: true, isStored });
  }

  /** Ends its workers and any download at once. No later start begins before `tidy` is done. */
  switchOff(tidy: () => Promise<void>): Promise<void> {
    const off = { isOn: false, phase: 'idle', problem: null, isStored: false } as const;
    this.#stop(off);
    this.#newest?.stop();
    // A start that was cut short has reported a failure by then.
    return this.#inTurn(() => tidy().finally(() => this.#stop(off)));
  }

  /** Forgets earlier failures and starts afresh. */
  retry(): Promise<void> {
    return this.#restart(() => this.#forgive());
  }

  choose(choice: BackendChoice): Promise<void> {
    this.#report({ choice });
    return this.#restart(async () => {
      await this.#forgive();
      await this.#ports.records.update({ choice });
    });
  }

  /** Times both back ends, with indexing held still, and from then on uses the faster for each job. */
  testDevice(): Promise<void> {
    return this.#restart(async () => {
      await this.#forgive();
      const test = await timeBoth(await this.#ports.probeGpu(), this.#ports);
      await this.#ports.records.update({ choice: 'auto', test });
    });
  }

  async #forgive(): Promise<void> {
    this.#losses = [];
    this.#report({ gpuProblem: null });
    await this.#ports.guard.forgive();
  }

  #restart(whileStopped?: () => Promise<void>): Promise<void> {
    this.#stop({ phase: 'loading', problem: null });
    return this.#inTurn(async () => {
      // A restart that was ahead in the queue has started workers since.
      this.#stop({ phase: 'loading', problem: null });
      try {
        await whileStopped?.();
        const { choice, test } = await this.#ports.records.read();
        this.#report({ choice, test, gpu: this.#ports.task.measure ? await this.#ports.probeGpu() : null });
        // The first screen need not wait for the pool's code.
        const { WorkerPool } = await import('./pool.ts');
        const workers = await launchChosen(this.#status, this.#ports);
        const isPooled = this.#ports.task.isPooled && workers.indexing.backend === 'wasm';
        this.#adopt(workers, isPooled ? new WorkerPool(workers.indexing, this.#ports) : null);
      } catch (error) {
        this.#stop({ phase: 'failed', problem: messageOf(error) });
      }
    });
  }

  #adopt(workers: Roles<Running<M>>, pool: WorkerPool<M> | null): void {
    const { indexing, queries } = workers;
    const { facts } = indexing;
    this.#workers = workers;
    this.lastUse = ++uses;
    this.#pool = pool;
    // One more than there are workers, so that the next request is always ready.
    const lanes = 1 + (pool ? this.#ports.poolSize : 1);
    this.#model = this.#ports.task.connect(
      facts,
      (priority, work) => this.#call(facts, priority, work),
      lanes,
    );
    for (const worker of [indexing, queries]) void worker.ended.then((reason) => this.#lose(worker, reason));
    this.#report({ phase: 'ready', backends: { indexing: indexing.backend, queries: queries.backend } });
  }

  /** A query does not wait for a restart: the search goes by keywords, and is run again when the model is back. */
  async #call<T>(caller: Model, priority: Priority, work: (model: M) => Promise<T>): Promise<T> {
    const isQuery = priority === 'query';
    while (!this.#workers && !isQuery) await this.load();
    const worker = isQuery ? this.#workers?.queries : this.#workers?.indexing;
    if (worker?.facts.modelId !== caller.modelId)
      throw isQuery ? this.#unavailable() : new DiaryError('cancelled', 'The model has been replaced.');
    this.lastUse = ++uses;
    const call = ((!isQuery && this.#pool) || worker).call(priority, work);
    this.#calls.add(call);
    try {
      return await call.finally(() => this.#calls.delete(call));
    } catch (error) {
      this.#lose(worker, error);
      return this.#call(caller, priority, work);
    }
  }

  #lose(worker: Running<M>, reason: unknown): void {
    if (!Object.values(this.#workers ?? {}).includes(worker)) return;
    const { backend } = worker;
    const now = Date.now();
    this.#losses = [...this.#losses.filter(({ at }) => now - at < LOSS_WINDOW_MS), { backend, at: now }];
    const isGivenUp = this.#losses.filter((loss) => loss.backend === backend).length >= LOSS_LIMITS[backend];
    const problem = `It keeps failing. ${messageOf(reason)}`;

    if (isGivenUp && backend === 'wasm') return this.#stop({ phase: 'failed', problem });
    if (isGivenUp) this.#report({ gpuProblem: problem });
    void this.#restart();
  }

  #stop(change: Partial<PackStatus>): void {
    const stopping = Object.values<Running<M>>(this.#workers ?? {});
    this.#workers = null;
    this.#model = null;
    this.#pool?.stop();
    this.#pool = null;
    for (const worker of stopping) worker.stop();
    this.#report({ ...change, backends: null });
  }

  #unavailable(): DiaryError {
    const { isOn, problem } = this.#status;
    return new DiaryError(
      'model-unavailable',
      isOn ? (problem ?? 'The model is starting again.') : 'The model is switched off.',
    );
  }

  #report(change: Partial<PackStatus>): void {
    const keys = Object.keys(change) as (keyof PackStatus)[];
    const changed = keys.filter((key) => change[key] !== this.#status[key]);
    if (changed.length === 0) return;
    this.#status = { ...this.#status, ...change };
    this.#ports.onChange(pick(change, changed));
  }
}
