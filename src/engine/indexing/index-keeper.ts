import { hasCode } from '../../memory/errors.ts';
import type { SearchIndex } from '../../search/types.ts';
import type { Stores } from '../../store/types.ts';
import { giveWay } from '../../store/write-queue.ts';
import { LiveIndex } from './live-index.ts';
import { scratchStorage } from './scratch-storage.ts';

export interface Backlog {
  done: number;
  total: number;
}

/** Holds this tab's index: loads it, replaces it when it is damaged or outdated, and feeds it the diary's changes. */
export class IndexKeeper {
  readonly #stores: Stores;
  readonly #mayWrite: () => Promise<boolean>;
  readonly #onProgress: (backlog: Backlog) => void;
  #live: Promise<LiveIndex> | null = null;
  #catchingUp: Promise<void> | null = null;
  #isBehind = true;
  #isClosed = false;

  constructor(stores: Stores, mayWrite: () => Promise<boolean>, onProgress: (backlog: Backlog) => void) {
    this.#stores = stores;
    this.#mayWrite = mayWrite;
    this.#onProgress = onProgress;
  }

  live(): Promise<LiveIndex> {
    return this.#live ?? this.#load({ isDamaged: false });
  }

  /** Loads the index again, to see what another tab has stored. */
  async reload(): Promise<void> {
    await this.#load({ isDamaged: false });
  }

  /** Starts afresh, unless the damaged index has been replaced already. */
  async repair(damaged: SearchIndex): Promise<void> {
    const current = this.live();
    if ((await current).index === damaged && this.#live === current) await this.#load({ isDamaged: true });
  }

  noteChange(): void {
    this.#isBehind = true;
  }

  /** Resolves once every change noted so far is in the index. */
  async catchUp(): Promise<void> {
    while (this.#isBehind || this.#catchingUp) {
      this.#catchingUp ??= this.#applyBacklog().finally(() => {
        this.#catchingUp = null;
      });
      await this.#catchingUp;
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const live = await this.#live?.catch(() => null);
    // What cannot be stored now is worked out again from the diary at the next start.
    if (live?.hasUnstoredChanges) await live.flush().catch(() => {});
    await live?.retire();
  }

  #load({ isDamaged }: { isDamaged: boolean }): Promise<LiveIndex> {
    const previous = this.#live;
    const loading = (async () => {
      await (await previous?.catch(() => null))?.retire();
      const mayWrite = (await this.#mayWrite()) && !this.#isClosed;
      const storage = mayWrite ? this.#stores.index : scratchStorage(this.#stores.index);
      // In a tab that only reads, a missing block more likely means that the other tab has replaced it.
      if (isDamaged && mayWrite) await storage.clear();
      return LiveIndex.open(this.#stores.diary, storage);
    })();
    this.#live = loading;
    this.#isBehind = true;
    loading.catch(() => {
      if (this.#live === loading) this.#live = null;
    });
    return loading;
  }

  async #applyBacklog(): Promise<void> {
    let done = 0;
    let hasRepaired = false;
    do {
      const live = await this.live();
      this.#isBehind = false;
      try {
        const { applied, remaining } = await live.applyChanges();
        done += applied;
        if (remaining > 0) this.#isBehind = true;
        if (applied > 0) this.#onProgress({ done, total: done + remaining });
        if (remaining > 0) await giveWay();
      } catch (error) {
        this.#isBehind = true;
        if (hasRepaired || !hasCode(error, 'damaged')) throw error;
        hasRepaired = true;
        await this.repair(live.index);
      }
    } while (this.#isBehind);
  }
}
