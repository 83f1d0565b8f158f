import { chunk } from 'es-toolkit';
import type { Searchable } from '../../diary/annexes.ts';
import type { IndexPorts } from '../types.ts';
import { DiaryCache } from './diary-cache.ts';
import type { SegmentSet } from './segment-set.ts';

/** For a larger diary. The next keystroke's results are mostly the last one's. */
const CACHED_MEMORIES = 32;
const MEMORIES_PER_READ = 64;

/** The memories that results are made of, behind a cache that holds all of a small diary. */
export class LoadedMemories {
  readonly #segments: SegmentSet;
  readonly #ports: IndexPorts;
  readonly #cache = new DiaryCache<string, Searchable>(CACHED_MEMORIES);
  #changes = 0;

  constructor(segments: SegmentSet, ports: IndexPorts) {
    this.#segments = segments;
    this.#ports = ports;
  }

  /** Call it once the segments have the change. */
  changed(memories: Searchable[], removed: string[]): void {
    this.#changes += 1;
    const isSmall = this.#cache.fitTo(this.#segments.passageCount);
    for (const id of removed) this.#cache.delete(id);
    for (const memory of memories) {
      if (isSmall) this.#cache.set(memory.id, memory);
      else this.#cache.delete(memory.id);
    }
  }

  /** Missing ids are left out. */
  async load(ids: string[]): Promise<Searchable[]> {
    // An entry that has just been deleted must not be shown, however long the backlog ahead of that change.
    if (this.#ports.isBehind?.()) return this.#ports.loadMemories(ids);
    const found = new Map(ids.map((id) => [id, this.#cache.get(id)]));
    const absent = ids.filter((id) => !found.get(id));
    const changes = this.#changes;
    for (const memory of absent.length > 0 ? await this.#ports.loadMemories(absent) : []) {
      found.set(memory.id, memory);
      if (changes === this.#changes) this.#cache.set(memory.id, memory);
    }
    return ids.flatMap((id) => found.get(id) ?? []);
  }

  /** Does nothing unless the diary is small. */
  async loadAll(): Promise<void> {
    if (!this.#cache.fitTo(this.#segments.passageCount)) return;
    const { records, isLive } = this.#segments.layout();
    const ids = records.filter((_, memory) => isLive[memory]).map(({ id }) => id);
    for (const some of chunk(ids, MEMORIES_PER_READ)) await this.load(some);
  }
}
