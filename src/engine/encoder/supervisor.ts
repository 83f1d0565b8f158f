import type { GpuSupport } from '../../encoder/gpu.ts';
import type { Encoder, PassageEncoding, QueryEncoding } from '../../memory/encoding.ts';
import { DiaryError, messageOf } from '../../memory/errors.ts';
import { Mutex, type Release } from '../../memory/mutex.ts';
import type { DeviceStore } from '../../store/types.ts';
import { chooseBackends } from './choose-backends.ts';
import { CrashGuard } from './crash-guard.ts';
import { DeviceRecords } from './device-record.ts';
import { type LauncherPorts, launch, type Running, tryOut } from './launcher.ts';
import { QueryCache } from './query-cache.ts';
import { type Backend, type BackendChoice, type EncoderStatus, IDLE_STATUS, type Roles } from './status.ts';

/** A back end that is lost this often within the window is given up. */
const LOSS_LIMITS: Record<Backend, number> = { wasm: 3, webgpu: 2 };
const LOSS_WINDOW_MS = 15 * 60_000;

export interface SupervisorPorts extends Pick<LauncherPorts, 'spawn' | 'threads'> {
  device: DeviceStore;
  probeGpu(): Promise<GpuSupport>;
  /** A turn among all the tabs. */
  takeTurn(): Promise<Release>;
  onChange(): void;
}

/** Starts the encoder's workers, and replaces them when they fail or the user chooses others. */
export class Supervisor {
  readonly #ports: SupervisorPorts;
  readonly #records: DeviceRecords;
  readonly #launcher: LauncherPorts;
  readonly #changes = new Mutex();
  #status = IDLE_STATUS;
  #workers: Roles<Running> | null = null;
  #encoder: Encoder | null = null;
  #losses: { backend: Backend; at: number }[] = [];

  constructor(ports: SupervisorPorts) {
    this.#ports = ports;
    this.#records = new DeviceRecords(ports.device);
    const guard = new CrashGuard(this.#records, () => ports.takeTurn());
    this.#launcher = { ...ports, guard, report: (change) => this.#report(change) };
  }

  status(): EncoderStatus {
    return this.#status;
  }

  /** Null unless it is ready. Its calls reject with `model-unavailable` when it cannot recover. */
  current(): Encoder | null {
    return this.#encoder;
  }

  /** Does nothing after the first time. */
  start(): void {
    if (this.#status.phase === 'idle') void this.#restart();
  }

  noteLastExit(at: number): void {
    this.#launcher.guard.noteLastExit(at);
  }

  /** Forgets earlier failures and starts afresh. */
  retry(): Promise<void> {
    return this.#restart(() => this.#forgive());
  }

  choose(choice: BackendChoice): Promise<void> {
    this.#report({ choice });
    return this.#restart(async () => {
      await this.#forgive();
      await this.#records.update({ choice });
    });
  }

  /** Times both back ends, with indexing held still, and from then on uses the faster for each job. */
  testDevice(): Promise<void> {
    return this.#restart(async () => {
      await this.#forgive();
      const gpu = await this.#ports.probeGpu();
      const problem =
        gpu.kind === 'none' ? gpu.reason : 'The browser offers only an imitation of a graphics card.';
      const wasm = await tryOut('wasm', this.#launcher);
      const webgpu = gpu.kind === 'hardware' ? await tryOut('webgpu', this.#launcher) : { problem };
      await this.#records.update({ choice: 'auto', test: { wasm, webgpu } });
    });
  }

  async #forgive(): Promise<void> {
    this.#losses = [];
    this.#report({ gpuProblem: null });
    await this.#launcher.guard.forgive();
  }

  #restart(whileStopped?: () => Promise<void>): Promise<void> {
    this.#stop({ phase: 'loading', problem: null });
    return this.#changes.run(async () => {
      // A restart that was ahead in the queue has started workers since.
      this.#stop({ phase: 'loading', problem: null });
      try {
        await whileStopped?.();
        const { choice, test } = await this.#records.read();
        this.#report({ choice, test, gpu: await this.#ports.probeGpu() });
        this.#adopt(await this.#launchChosen());
      } catch (error) {
        this.#stop({ phase: 'failed', problem: messageOf(error) });
      }
    });
  }

  async #launchChosen(): Promise<Roles<Running>> {
    const { indexing, queries } = chooseBackends(this.#status);
    const gpu = [indexing, queries].includes('webgpu') ? await this.#launchGpu() : null;
    if (gpu && indexing === queries) return { indexing: gpu, queries: gpu };

    const wasm = await launch('wasm', this.#launcher).catch((error: unknown) => {
      gpu?.stop();
      throw error;
    });
    const workers = { wasm, webgpu: gpu ?? wasm };
    return { indexing: workers[indexing], queries: workers[queries] };
  }

  #launchGpu(): Promise<Running | null> {
    return launch('webgpu', this.#launcher).catch((error: unknown) => {
      this.#report({ gpuProblem: messageOf(error) });
      return null;
    });
  }

  #adopt(workers: Roles<Running>): void {
    const { modelId, batchSize } = workers.indexing;
    const cache = new QueryCache();
    this.#workers = workers;
    this.#encoder = {
      modelId,
      batchSize,
      encodePassages: (texts) => this.#encodePassages(texts, modelId),
      encodeQuery: (text) => cache.get(text, () => this.#encodeQuery(text, workers.queries)),
    };
    for (const worker of Object.values(workers))
      void worker.ended.then((reason) => this.#lose(worker, reason));
    this.#report({
      phase: 'ready',
      backends: { indexing: workers.indexing.backend, queries: workers.queries.backend },
    });
  }

  /** Passages wait out a restart and are tried again. */
  async #encodePassages(texts: string[], modelId: string): Promise<PassageEncoding[]> {
    const worker = this.#workers?.indexing ?? (await this.#changes.run(async () => this.#workers?.indexing));
    if (!worker && this.#status.phase === 'failed') throw this.#unavailable();
    if (!worker) return this.#encodePassages(texts, modelId);
    if (worker.modelId !== modelId) throw new DiaryError('cancelled', 'The model has been replaced.');
    try {
      return await worker.encodePassages(texts);
    } catch (error) {
      this.#lose(worker, error);
      return this.#encodePassages(texts, modelId);
    }
  }

  /** A query does not wait: the search goes by keywords, and is run again when the model is back. */
  async #encodeQuery(text: string, worker: Running): Promise<QueryEncoding> {
    try {
      return await worker.encodeQuery(text);
    } catch (error) {
      this.#lose(worker, error);
      throw this.#unavailable();
    }
  }

  #lose(worker: Running, reason: unknown): void {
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

  #stop(change: Partial<EncoderStatus>): void {
    const stopping = Object.values<Running>(this.#workers ?? {});
    this.#workers = null;
    this.#encoder = null;
    for (const worker of stopping) worker.stop();
    this.#report({ ...change, backends: null });
  }

  #unavailable(): DiaryError {
    return new DiaryError('model-unavailable', this.#status.problem ?? 'The model is starting again.');
  }

  #report(change: Partial<EncoderStatus>): void {
    const keys = Object.keys(change) as (keyof EncoderStatus)[];
    if (keys.every((key) => change[key] === this.#status[key])) return;
    this.#status = { ...this.#status, ...change };
    this.#ports.onChange();
  }
}
