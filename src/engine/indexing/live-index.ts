import type { Encoder } from '../../memory/encoding.ts';
import { DiaryError } from '../../memory/errors.ts';
import type { IndexStorage } from '../../memory/index-storage.ts';
import { Mutex } from '../../memory/mutex.ts';
import type { SearchIndex } from '../../search/types.ts';
import type { DiaryStore } from '../../store/types.ts';
import { batchSize } from '../../store/write-queue.ts';
import { loadKnowledge } from '../teach/knowledge.ts';

/** One loaded index, kept in step with the diary's change log. It gives the calls that change it their turns. */
export class LiveIndex {
  readonly index: SearchIndex;
  readonly #diary: DiaryStore;
  readonly #turns = new Mutex();
  #isRetired = false;
  #hasUnstoredChanges = false;

  private constructor(index: SearchIndex, diary: DiaryStore) {
    this.index = index;
    this.#diary = diary;
  }

  /** Loads the stored index, or starts an empty one if that is damaged or belongs to another diary. */
  static async open(diary: DiaryStore, storage: IndexStorage): Promise<LiveIndex> {
    // Search is half of the engine's script, and the first screen need not wait for it.
    const { openSearchIndex } = await import('../../search/search-index.ts');
    const ports = {
      storage,
      loadMemories: (ids: string[]) => diary.get(ids),
      digest: (text: string) => diary.digest(text),
    };
    let index = await openSearchIndex(ports).catch((error: unknown) => {
      // Hours of embedding are not thrown away over a disk that failed to answer.
      if (error instanceof DiaryError && error.code !== 'damaged') throw error;
      return null;
    });
    if (!index || !(await diary.changesSince(index.cursor, 1))) {
      await storage.clear();
      index = await openSearchIndex(ports);
    }
    const live = new LiveIndex(index, diary);
    await live.refreshKnowledge();
    return live;
  }

  get hasUnstoredChanges(): boolean {
    return this.#hasUnstoredChanges;
  }

  refreshKnowledge(): Promise<void> {
    return this.#inTurn(undefined, async () => this.index.setKnowledge(await loadKnowledge(this.#diary)));
  }

  /** Applies the next few changes to the diary. Returns how many, and how many are left. */
  applyChanges(): Promise<{ applied: number; remaining: number }> {
    return this.#inTurn({ applied: 0, remaining: 0 }, async () => {
      const changes = await this.#diary.changesSince(this.index.cursor, batchSize());
      if (!changes) throw new DiaryError('damaged', 'The search index belongs to another diary.');
      const applied = changes.changed.length + changes.removed.length;
      if (applied > 0 || changes.remaining > 0) {
        await this.index.apply(changes.changed, changes.removed, changes.cursor);
        this.#hasUnstoredChanges = true;
      }
      return { applied, remaining: changes.remaining };
    });
  }

  /** Embeds the next few passages. Other calls take their turns while the encoder works. */
  async embed(encoder: Encoder): Promise<number> {
    let release = await this.#turns.acquire();
    const encodePassages: Encoder['encodePassages'] = async (texts) => {
      release();
      const encodings = await encoder.encodePassages(texts).finally(async () => {
        release = await this.#turns.acquire();
      });
      if (this.#isRetired) throw new DiaryError('cancelled', 'The index was closed.');
      return encodings;
    };
    try {
      if (this.#isRetired) return 0;
      const { modelId, batchSize } = encoder;
      const encodeQuery: Encoder['encodeQuery'] = (text) => encoder.encodeQuery(text);
      const count = await this.index.embedNext({ modelId, batchSize, encodePassages, encodeQuery });
      if (count > 0) this.#hasUnstoredChanges = true;
      return count;
    } finally {
      release();
    }
  }

  maintain(): Promise<boolean> {
    return this.#inTurn(false, () => {
      this.#hasUnstoredChanges = true;
      return this.index.maintain();
    });
  }

  flush(): Promise<void> {
    return this.#inTurn(undefined, async () => {
      await this.index.flush();
      this.#hasUnstoredChanges = false;
    });
  }

  purge(): Promise<void> {
    return this.#inTurn(undefined, () => this.index.purge());
  }

  /** Resolves once this index will write to its storage no more. Searches under way still finish. */
  retire(): Promise<void> {
    return this.#turns.run(async () => {
      this.#isRetired = true;
    });
  }

  #inTurn<T>(ifRetired: T, work: () => Promise<T>): Promise<T> {
    return this.#turns.run(async () => (this.#isRetired ? ifRetired : work()));
  }
}
