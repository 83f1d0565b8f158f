import { delay, sortBy, sumBy } from 'es-toolkit';
import { hasCode, messageOf } from '../../base/errors.ts';
import { oneAtATime } from '../../base/locks.ts';
import { EMBEDDING_PACKS, type EmbeddingPack, type Encoder, packOf } from '../../diary/encoding.ts';
import { randomId } from '../../diary/memory.ts';
import type { SearchIndex } from '../../search/search-index.ts';
import type { DeviceStore } from '../../store/types.ts';
import type { IndexingStatus } from '../host/events.ts';
import type { ChangeFollower } from './change-follower.ts';
import type { Encoders } from './encoders.ts';
import { Lanes } from './lanes.ts';
import { Pace } from './pace.ts';

/** The most embedding that closing the tab can waste. */
const STORE_INTERVAL_MS = 3000;
/** On a fast GPU they are stored sooner, so that the requests under way outlast the writing. */
const STORE_PASSAGES = 256;
/** Upkeep waits for this much quiet, so that it never runs between two saves of one entry. */
const IDLE_MS = 1500;
const RETRY_MS = 20_000;
/** The longest that a timer can be. */
const UNTIL_WOKEN_MS = 2 ** 31 - 1;
/** Kept on the device, so that a purge cut short by a crash, or asked for by another tab, is still done. */
const PURGE_OWED = 'index-purge-owed';

export interface LoopPorts {
  follower: ChangeFollower;
  encoders: Encoders;
  device: DeviceStore;
  isPaused(): Promise<boolean>;
  onStatus(status: IndexingStatus): void;
  onStored(): void;
}

export function notePurgeOwed(device: DeviceStore): Promise<void> {
  return device.set(PURGE_OWED, randomId());
}

/** The background work of the one tab that indexes: embedding, storing and upkeep. */
export class EmbeddingLoop {
  readonly #ports: LoopPorts;
  readonly #pace = new Pace();
  readonly #lanes = new Lanes();
  readonly #inPurgeTurn = oneAtATime();
  /** Aborted to end a rest. Aborted during work, it ends the next rest at once. */
  #resting = new AbortController();
  #storedAt = Date.now();
  #unstoredPassages = 0;
  #wokenAt = Date.now();
  #mayOwePurge = true;
  #isStopped = false;

  constructor(ports: LoopPorts) {
    this.#ports = ports;
    void this.#run();
  }

  wake(): void {
    this.#wokenAt = Date.now();
    this.#mayOwePurge = true;
    this.#resting.abort();
  }

  stop(): void {
    this.#isStopped = true;
    this.#resting.abort();
  }

  purgeIfOwed(): Promise<void> {
    const { device, follower } = this.#ports;
    return this.#inPurgeTurn(async () => {
      const owed = await device.get<string | null>(PURGE_OWED);
      if (!owed) return;
      await follower.catchUp();
      await follower.purge();
      if (this.#isStopped) return;
      if ((await device.get(PURGE_OWED)) === owed) await device.set(PURGE_OWED, null);
      this.#ports.onStored();
    });
  }

  async #run(): Promise<void> {
    let hasJustRepaired = false;
    while (!this.#isStopped) {
      let index: SearchIndex | null = null;
      try {
        index = await this.#ports.follower.index();
        const restMs = await this.#step();
        hasJustRepaired = false;
        if (restMs !== 0) await this.#rest(restMs);
      } catch (error) {
        if (this.#isStopped || hasCode(error, 'cancelled')) continue;
        if (index && hasCode(error, 'damaged') && !hasJustRepaired) {
          hasJustRepaired = true;
          await this.#ports.follower.repair(index).catch(() => {});
          continue;
        }
        this.#report(index, hasCode(error, 'model-unavailable') ? 'no-model' : 'failed', messageOf(error));
        await this.#rest(RETRY_MS);
      }
    }
  }

  async #rest(ms: number): Promise<void> {
    await delay(ms, this.#resting).catch(() => {});
    this.#resting = new AbortController();
  }

  /** Does the next piece of work, and returns how long to rest. */
  async #step(): Promise<number> {
    await this.#ports.follower.catchUp();
    if (this.#mayOwePurge) {
      this.#mayOwePurge = false;
      await this.purgeIfOwed();
    }
    const index = await this.#ports.follower.index();
    await this.#forgetRemoved(index);
    const isPaused = await this.#ports.isPaused();
    if (await this.#embedSome(index, isPaused ? [] : this.#ports.encoders.ready())) return 0;

    this.#pace.reset();
    // Stored before it is called done, so that a reload right after embeds nothing again.
    if (this.#ports.follower.hasUnstoredChanges) await this.#store();
    this.#reportRest(index, isPaused);
    return isPaused ? UNTIL_WOKEN_MS : this.#maintainIfIdle();
  }

  async #forgetRemoved(index: SearchIndex): Promise<void> {
    const { encoders, follower } = this.#ports;
    for (const pack of index.packs()) {
      if (!encoders.status(pack).isOn && (await encoders.isRemoved(pack))) await follower.forget(pack);
    }
  }

  /** False once nothing is under way, and these encoders have nothing left to do. */
  async #embedSome(index: SearchIndex, encoders: Encoder[]): Promise<boolean> {
    const width = Math.max(0, ...encoders.map(({ lanes = 1 }) => lanes));
    this.#lanes.fill(width, () => this.#embedNext(index, encoders));
    if (this.#unstoredPassages > 0 && Date.now() - this.#storedAt >= STORE_INTERVAL_MS) await this.#store();
    else if (this.#unstoredPassages >= STORE_PASSAGES) await this.#flush();

    const count = await this.#lanes.collect();
    if (count === 0) return false;
    this.#unstoredPassages += count;
    this.#pace.record(count, Date.now());
    this.#report(index, 'embedding');
    return true;
  }

  /** The pack that is further behind goes first, so that the newest entries are soon found in every language. */
  async #embedNext(index: SearchIndex, encoders: Encoder[]): Promise<number> {
    let count = 0;
    for (const encoder of sortBy(encoders, [(each) => index.progress(packOf(each)).embedded]))
      count ||= await this.#ports.follower.embed(encoder);
    return count;
  }

  async #maintainIfIdle(): Promise<number> {
    const quietMs = Date.now() - this.#wokenAt;
    if (quietMs < IDLE_MS) return IDLE_MS - quietMs;
    const wokenAt = this.#wokenAt;
    while (await this.#ports.follower.maintain()) {
      // A timer, unlike a promise, lets a search's message in between two slices.
      await delay(0);
      if (this.#wokenAt !== wokenAt) return 0;
    }
    await this.#ports.follower.flush();
    return UNTIL_WOKEN_MS;
  }

  async #store(): Promise<void> {
    await this.#flush();
    this.#storedAt = Date.now();
    this.#ports.onStored();
  }

  #flush(): Promise<void> {
    this.#unstoredPassages = 0;
    return this.#ports.follower.flush();
  }

  #reportRest(index: SearchIndex, isPaused: boolean): void {
    const { done, total } = this.#progressOf(index);
    const { phase, problem } = this.#ports.encoders.status('text');
    if (done >= total) this.#report(index, 'done');
    else if (isPaused) this.#report(index, 'paused');
    else if (phase === 'failed') this.#report(index, 'no-model', problem);
    else this.#report(index, 'waiting-for-model');
  }

  /** An optional pack that has failed says so in Settings, and holds nothing up. */
  #progressOf(index: SearchIndex): Record<'done' | 'total', number> {
    const counts = (pack: EmbeddingPack): boolean => {
      const { isOn, phase } = this.#ports.encoders.status(pack);
      return pack === 'text' || (isOn && phase !== 'failed');
    };
    const each = EMBEDDING_PACKS.filter(counts).map((pack) => index.progress(pack));
    return { done: sumBy(each, ({ embedded }) => embedded), total: sumBy(each, ({ passages }) => passages) };
  }

  #report(index: SearchIndex | null, phase: IndexingStatus['phase'], problem: string | null = null): void {
    if (this.#isStopped) return;
    const { done, total } = index ? this.#progressOf(index) : { done: 0, total: 0 };
    const secondsLeft = phase === 'embedding' ? this.#pace.secondsFor(total - done) : null;
    this.#ports.onStatus({ phase, done, total, secondsLeft, problem });
  }
}
