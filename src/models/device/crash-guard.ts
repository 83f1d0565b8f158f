import { DiaryError, messageOf } from '../../base/errors.ts';
import type { InTurn } from '../../base/locks.ts';
import type { Backend } from '../status.ts';
import type { DeviceRecords } from './device-record.ts';

/** After this many crashes in a row a back end is not started again until the user asks. */
const CRASH_LIMITS: Record<Backend, number> = { wasm: 3, webgpu: 1 };
/** Threads have run phones out of memory, so the last try does without them. */
const CRASHES_BEFORE_ONE_THREAD = 2;

/** iOS throws a RangeError where others crash. The runtime passes on only its message. */
export function isOutOfMemory(error: unknown): boolean {
  return /out of memory/i.test(messageOf(error));
}

/**
 * Keeps a model that kills the page from doing so at every visit. A start is written down before it begins
 * and struck out when it ends; one that is still there next time, with no orderly exit since, was a crash.
 */
export class CrashGuard {
  readonly #records: DeviceRecords;
  readonly #inTurn: InTurn;
  readonly #lastExit: () => Promise<number>;

  /** Tabs must take turns, or one would read another's start in progress as a crash. */
  constructor(records: DeviceRecords, inTurn: InTurn, lastExit: () => Promise<number>) {
    this.#records = records;
    this.#inTurn = inTurn;
    this.#lastExit = lastExit;
  }

  /** Throws if the back end has crashed too often. */
  async check(backend: Backend): Promise<void> {
    await this.#inTurn(() => this.#crashesAllowed(backend));
  }

  run<T>(backend: Backend, start: (mayUseThreads: boolean) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const crashes = await this.#crashesAllowed(backend);
      const mayUseThreads = crashes[backend] < CRASHES_BEFORE_ONE_THREAD;
      await this.#records.update({ starting: { backend, at: Date.now() } });
      try {
        const started = await start(mayUseThreads);
        // What worked only on one thread stays on one.
        if (mayUseThreads) await this.#records.update({ crashes: { ...crashes, [backend]: 0 } });
        return started;
      } catch (error) {
        if (backend === 'wasm' && isOutOfMemory(error))
          await this.#records.update({ crashes: { ...crashes, wasm: CRASHES_BEFORE_ONE_THREAD } });
        throw error;
      } finally {
        await this.#records.update({ starting: null });
      }
    });
  }

  forgive(): Promise<void> {
    return this.#inTurn(() => this.#records.update({ starting: null, crashes: { wasm: 0, webgpu: 0 } }));
  }

  async #crashesAllowed(backend: Backend): Promise<Record<Backend, number>> {
    await this.#countUnfinishedStart();
    const { crashes } = await this.#records.read();
    if (crashes[backend] < CRASH_LIMITS[backend]) return crashes;
    throw new DiaryError(
      'model-unavailable',
      'The page crashed while it was starting, so it has been left off.',
    );
  }

  async #countUnfinishedStart(): Promise<void> {
    const { starting, crashes } = await this.#records.read();
    if (!starting) return;
    const didCrash = (await this.#lastExit()) < starting.at;
    const count = crashes[starting.backend] + (didCrash ? 1 : 0);
    await this.#records.update({ starting: null, crashes: { ...crashes, [starting.backend]: count } });
  }
}
