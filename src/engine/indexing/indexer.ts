import { hasCode, messageOf } from '../../memory/errors.ts';
import { randomId } from '../../memory/memory.ts';
import { Mutex } from '../../memory/mutex.ts';
import type { DeviceStore } from '../../store/types.ts';
import type { EncoderHost } from '../encoder-host.ts';
import type { IndexingStatus } from '../events.ts';
import { Alarm } from './alarm.ts';
import type { IndexKeeper } from './index-keeper.ts';
import type { LiveIndex } from './live-index.ts';
import { Pace } from './pace.ts';

/** The most embedding that closing the tab can waste. */
const STORE_INTERVAL_MS = 3000;
/** Upkeep waits for this much quiet, so that it never runs between two saves of one entry. */
const IDLE_MS = 1500;
const RETRY_MS = 20_000;
/** Kept on the device, so that a purge cut short by a crash, or asked for by another tab, is still done. */
const PURGE_OWED = 'index-purge-owed';

export interface IndexerPorts {
  keeper: IndexKeeper;
  encoder: Pick<EncoderHost, 'current' | 'status'>;
  device: DeviceStore;
  isPaused(): Promise<boolean>;
  onStatus(status: IndexingStatus): void;
  onStored(): void;
}

export function notePurgeOwed(device: DeviceStore): Promise<void> {
  return device.set(PURGE_OWED, randomId());
}

/** The background work of the one tab that indexes: embedding, storing and upkeep. */
export class Indexer {
  readonly #ports: IndexerPorts;
  readonly #alarm = new Alarm();
  readonly #pace = new Pace();
  readonly #purging = new Mutex();
  #storedAt = Date.now();
  #wokenAt = Date.now();
  #mayOwePurge = true;
  #isStopped = false;

  constructor(ports: IndexerPorts) {
    this.#ports = ports;
    void this.#run();
  }

  wake(): void {
    this.#wokenAt = Date.now();
    this.#mayOwePurge = true;
    this.#alarm.ring();
  }

  stop(): void {
    this.#isStopped = true;
    this.#alarm.ring();
  }

  purgeIfOwed(): Promise<void> {
    const { device, keeper } = this.#ports;
    return this.#purging.run(async () => {
      const owed = await device.get<string | null>(PURGE_OWED);
      if (!owed) return;
      await keeper.catchUp();
      await (await keeper.live()).purge();
      if (this.#isStopped) return;
      if ((await device.get(PURGE_OWED)) === owed) await device.set(PURGE_OWED, null);
      this.#ports.onStored();
    });
  }

  async #run(): Promise<void> {
    let hasJustRepaired = false;
    while (!this.#isStopped) {
      let live: LiveIndex | null = null;
      try {
        live = await this.#ports.keeper.live();
        const restMs = await this.#step();
        hasJustRepaired = false;
        if (restMs !== 0) await this.#alarm.sleep(restMs);
      } catch (error) {
        if (this.#isStopped || hasCode(error, 'cancelled')) continue;
        if (live && hasCode(error, 'damaged') && !hasJustRepaired) {
          hasJustRepaired = true;
          await this.#ports.keeper.repair(live.index).catch(() => {});
          continue;
        }
        this.#report(live, hasCode(error, 'model-unavailable') ? 'no-model' : 'failed', messageOf(error));
        await this.#alarm.sleep(RETRY_MS);
      }
    }
  }

  /** Does the next piece of work. Returns how long to rest: 0 for not at all, undefined for until woken. */
  async #step(): Promise<number | undefined> {
    await this.#ports.keeper.catchUp();
    if (this.#mayOwePurge) {
      this.#mayOwePurge = false;
      await this.purgeIfOwed();
    }
    const live = await this.#ports.keeper.live();
    const isPaused = await this.#ports.isPaused();
    if (!isPaused && (await this.#embedSome(live))) return 0;

    this.#pace.reset();
    // Stored before it is called done, so that a reload right after embeds nothing again.
    if (live.hasUnstoredChanges) await this.#store(live);
    this.#reportRest(live, isPaused);
    return isPaused ? undefined : this.#maintainIfIdle(live);
  }

  async #embedSome(live: LiveIndex): Promise<boolean> {
    const encoder = this.#ports.encoder.current();
    const count = encoder ? await live.embed(encoder) : 0;
    if (count === 0) return false;
    this.#pace.record(count, Date.now());
    this.#report(live, 'embedding');
    if (Date.now() - this.#storedAt >= STORE_INTERVAL_MS) await this.#store(live);
    return true;
  }

  async #maintainIfIdle(live: LiveIndex): Promise<number | undefined> {
    const quietMs = Date.now() - this.#wokenAt;
    if (quietMs < IDLE_MS) return IDLE_MS - quietMs;
    const wokenAt = this.#wokenAt;
    while (await live.maintain()) {
      // A timer, unlike a promise, lets a search's message in between two slices.
      await new Promise((resolve) => setTimeout(resolve));
      if (this.#wokenAt !== wokenAt) return 0;
    }
    await live.flush();
    return undefined;
  }

  async #store(live: LiveIndex): Promise<void> {
    await live.flush();
    this.#storedAt = Date.now();
    this.#ports.onStored();
  }

  #reportRest(live: LiveIndex, isPaused: boolean): void {
    const { passages, embedded } = live.index.progress();
    const { phase, problem } = this.#ports.encoder.status();
    if (embedded >= passages) this.#report(live, 'done');
    else if (isPaused) this.#report(live, 'paused');
    else if (phase === 'failed') this.#report(live, 'no-model', problem);
    else this.#report(live, 'waiting-for-model');
  }

  #report(live: LiveIndex | null, phase: IndexingStatus['phase'], problem: string | null = null): void {
    if (this.#isStopped) return;
    const { passages: total, embedded: done } = live?.index.progress() ?? { passages: 0, embedded: 0 };
    const secondsLeft = phase === 'embedding' ? this.#pace.secondsFor(total - done) : null;
    this.#ports.onStatus({ phase, done, total, secondsLeft, problem });
  }
}
