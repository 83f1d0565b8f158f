import { Mutex } from 'es-toolkit';
import { DiaryError, hasCode } from '../../base/errors.ts';
import type { EmbeddingPack, Encoder } from '../../diary/encoding.ts';
import { createMemoryStorage } from '../../search/index/storage/memory-storage.ts';
import type { SearchIndex } from '../../search/search-index.ts';
import { batchSize, giveWay } from '../../store/db/write-queue.ts';
import type { Stores } from '../../store/types.ts';
import { withFileTexts } from '../features/files/searchable.ts';
import { loadKnowledge } from '../features/teach/load-knowledge.ts';
import { openIndex } from './open-index.ts';

export type Backlog = Record<'done' | 'total', number>;

export interface FollowerPorts {
  mayWrite(): Promise<boolean>;
  onProgress?(backlog: Backlog): void;
}

/** Keeps this tab's index in step with the diary's change log. Whatever changes or replaces it takes a turn here. */
export class ChangeFollower {
  hasUnstoredChanges = false;
  readonly #stores: Stores;
  readonly #ports: FollowerPorts;
  readonly #turns = new Mutex();
  #loading: Promise<SearchIndex> | null = null;
  /** The one index that may be changed. Searches under way in an earlier one still finish. */
  #loaded: SearchIndex | null = null;
  #catchingUp: Promise<void> | null = null;
  #isBehind = true;
  #isClosed = false;

  constructor(stores: Stores, ports: FollowerPorts) {
    this.#stores = stores;
    this.#ports = ports;
  }

  index(): Promise<SearchIndex> {
    return this.#loading ?? this.reload();
  }

  /** Loads the index again, to see what another tab has stored. */
  reload({ isDamaged = false } = {}): Promise<SearchIndex> {
    const loading = this.#inTurn(async () => {
      this.#loaded = null;
      this.hasUnstoredChanges = false;
      const mayWrite = (await this.#ports.mayWrite()) && !this.#isClosed;
      const storage = mayWrite ? this.#stores.index : createMemoryStorage(this.#stores.index);
      // In a tab that only reads, a missing block more likely means that the other tab has replaced it.
      if (isDamaged && mayWrite) await storage.clear();
      this.#loaded = await openIndex(
        this.#stores.diary,
        storage,
        () => this.#isBehind || this.#catchingUp !== null,
      );
      return this.#loaded;
    });
    this.#loading = loading;
    this.#isBehind = true;
    loading.catch(() => {
      if (this.#loading === loading) this.#loading = null;
    });
    return loading;
  }

  /** Starts afresh, unless the damaged index has been replaced already. */
  async repair(damaged: SearchIndex): Promise<void> {
    const current = this.index();
    if ((await current) === damaged && this.#loading === current) await this.reload({ isDamaged: true });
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

  refreshKnowledge(): Promise<void> {
    return this.#change(async (index) => index.setKnowledge(await loadKnowledge(this.#stores.diary)));
  }

  /** Embeds the next few passages, and returns how many. Other calls take their turns while the encoder works. */
  async embed(encoder: Encoder): Promise<number> {
    const count = await this.#change(async (index) => {
      const encodePassages: Encoder['encodePassages'] = async (texts) => {
        this.#turns.release();
        const encodings = await encoder.encodePassages(texts).finally(() => this.#turns.acquire());
        if (this.#loaded !== index) throw new DiaryError('cancelled', 'The index was closed.');
        return encodings;
      };
      const embedded = await index.embedNext({ ...encoder, encodePassages });
      if (embedded > 0) this.hasUnstoredChanges = true;
      return embedded;
    });
    return count ?? 0;
  }

  forget(pack: EmbeddingPack): Promise<void> {
    return this.#change(async (index) => {
      index.forget(pack);
      this.hasUnstoredChanges = true;
    });
  }

  maintain(): Promise<boolean | undefined> {
    return this.#change((index) => {
      this.hasUnstoredChanges = true;
      return index.maintain();
    });
  }

  flush(): Promise<void> {
    return this.#change(async (index) => {
      await index.flush();
      this.hasUnstoredChanges = false;
    });
  }

  purge(): Promise<void> {
    return this.#change((index) => index.purge());
  }

  /** Resolves once nothing more will be written. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#inTurn(async () => {
      // What cannot be stored now is worked out again from the diary at the next start.
      if (this.hasUnstoredChanges) await this.#loaded?.flush().catch(() => {});
      this.#loaded = null;
    });
  }

  async #applyBacklog(): Promise<void> {
    let done = 0;
    let hasRepaired = false;
    do {
      const current = await this.index();
      this.#isBehind = false;
      try {
        await this.#change(async (index) => {
          const changes = await this.#stores.diary.changesSince(index.cursor, batchSize());
          if (!changes) throw new DiaryError('damaged', 'The search index belongs to another diary.');
          const { changed, removed, cursor, remaining } = changes;
          const applied = changed.length + removed.length;
          if (applied + remaining === 0) return;
          await index.apply(await withFileTexts(this.#stores.diary, changed), removed, cursor);
          this.hasUnstoredChanges = true;
          done += applied;
          if (remaining > 0) this.#isBehind = true;
          if (applied > 0) this.#ports.onProgress?.({ done, total: done + remaining });
        });
        if (this.#isBehind) await giveWay();
      } catch (error) {
        this.#isBehind = true;
        if (hasRepaired || !hasCode(error, 'damaged')) throw error;
        hasRepaired = true;
        await this.repair(current);
      }
    } while (this.#isBehind);
  }

  /** Does nothing once the index is closed. */
  async #change<T>(work: (index: SearchIndex) => Promise<T>): Promise<T | undefined> {
    await this.index();
    return this.#inTurn(async () => (this.#loaded ? work(this.#loaded) : undefined));
  }

  async #inTurn<T>(work: () => Promise<T>): Promise<T> {
    await this.#turns.acquire();
    return work().finally(() => this.#turns.release());
  }
}
