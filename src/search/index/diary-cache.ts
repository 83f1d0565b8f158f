import QuickLRU from 'quick-lru';

/** Up to this many passages, every row and every memory is kept in memory: about 10 MB. */
export const SMALL_DIARY_PASSAGES = 3000;

/** Holds all of a small diary. Of a larger one it holds the last `usualSize` values, or up to twice as many. */
export class DiaryCache<Key, Value> extends QuickLRU<Key, Value> {
  readonly #usualSize: number;

  constructor(usualSize: number) {
    super({ maxSize: usualSize });
    this.#usualSize = usualSize;
  }

  /** Returns whether it now has room for the whole diary. */
  fitTo(passageCount: number): boolean {
    const isSmall = passageCount <= SMALL_DIARY_PASSAGES;
    const size = isSmall ? SMALL_DIARY_PASSAGES + 1 : this.#usualSize;
    if (this.maxSize !== size) this.resize(size);
    return isSmall;
  }
}
