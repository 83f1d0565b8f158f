import type { IndexWrite } from '../../../diary/index-storage.ts';
import { packBlock, unpackBlock, unpackIfSound } from '../storage/block.ts';
import { KeyList } from './key-list.ts';
import { VectorBank } from './vector-bank.ts';

const BLOCK_VECTORS = 256;

function blockKey(block: number): string {
  return `vectors-${block}`;
}

export function vectorBlockKeys(vectorCount: number): string[] {
  return Array.from({ length: Math.ceil(vectorCount / BLOCK_VECTORS) }, (_, block) => blockKey(block));
}

/**
 * The frozen vectors, by passage key. They are stored in the order of their arrival, so a new one changes
 * only the last block. A vector outlives its passage until it is dropped, so restoring embeds nothing.
 */
export class VectorStore {
  readonly bank = new VectorBank();
  /** Rises with each new adapter. A vector of an earlier edition is still good, but its row's branches are not. */
  edition: number;
  outdatedCount = 0;
  readonly #keys = new KeyList();
  readonly #editions: number[] = [];
  readonly #arrivals: number[] = [];
  /** For each block that differs from its stored copy, a count of the changes to it. */
  readonly #dirty = new Map<number, number>();

  /** A damaged block is left out, and the vectors after it move up. */
  constructor(blocks: (Uint8Array | undefined)[] = [], edition = 0) {
    this.edition = edition;
    this.bank.reserve(blocks.length * BLOCK_VECTORS, 0);
    for (const [number, bytes] of blocks.entries()) {
      const block = unpackIfSound(unpackBlock<number[] | null>, bytes);
      if (!block || this.#dirty.size > 0) this.#touch(number * BLOCK_VECTORS);
      if (!block) continue;
      const keys = block.next(Float64Array);
      this.bank.pushQuantized(block.next(Int8Array), block.next(Float32Array));
      const arrivals = block.next(Int32Array);
      keys.forEach((key, at) => this.#list(key, block.header?.[at] ?? 0, arrivals[at] ?? -1));
    }
  }

  get keys(): readonly number[] {
    return this.#keys.keys;
  }

  /** -1 if there is no such vector. */
  slotOf(key: number): number {
    return this.#keys.slotOf(key);
  }

  /** The slot that a vector was first given, which its row is stored under. -1 for one of the first release. */
  arrivalOf(key: number): number {
    return this.#arrivals[this.slotOf(key)] ?? -1;
  }

  /** False for -1. */
  isCurrent(slot: number): boolean {
    return slot >= 0 && this.#editions[slot] === this.edition;
  }

  outdateAll(): void {
    this.edition += 1;
    this.outdatedCount = this.keys.length;
  }

  /** A key that it has keeps its vector, and is current from then on. */
  add(key: number, vector: Float32Array): void {
    const slot = this.slotOf(key);
    if (this.isCurrent(slot)) return;
    if (slot < 0) {
      this.#list(key, this.edition, this.keys.length);
      this.bank.push(vector);
    } else {
      this.#editions[slot] = this.edition;
      this.outdatedCount -= 1;
    }
    this.#touch(this.slotOf(key));
  }

  /** The last vector moves into the gap, so slots that were looked up before are stale. */
  drop(key: number): void {
    const slot = this.slotOf(key);
    if (slot < 0) return;
    const last = this.keys.length - 1;
    if (!this.isCurrent(slot)) this.outdatedCount -= 1;
    this.#keys.remove(slot);
    this.#editions[slot] = this.#editions[last] as number;
    this.#arrivals[slot] = this.#arrivals[last] as number;
    this.bank.copy(last, slot);
    this.#editions.pop();
    this.#arrivals.pop();
    this.bank.truncate(last);
    this.#touch(slot);
    this.#touch(last);
  }

  changes(): { writes: IndexWrite[]; stored: () => void } {
    const taken = [...this.#dirty];
    return {
      writes: taken.map(([block]) => ['blocks', blockKey(block), this.#pack(block)]),
      stored: () => {
        for (const [block, changes] of taken)
          if (this.#dirty.get(block) === changes) this.#dirty.delete(block);
      },
    };
  }

  #list(key: number, edition: number, arrival: number): void {
    this.#keys.push(key);
    this.#editions.push(edition);
    this.#arrivals.push(arrival);
    if (edition !== this.edition) this.outdatedCount += 1;
  }

  #touch(slot: number): void {
    const block = Math.floor(slot / BLOCK_VECTORS);
    this.#dirty.set(block, (this.#dirty.get(block) ?? 0) + 1);
  }

  #pack(block: number): Uint8Array | null {
    const from = block * BLOCK_VECTORS;
    const to = Math.min(from + BLOCK_VECTORS, this.keys.length);
    if (to <= from) return null;
    const keys = Float64Array.from(this.keys.slice(from, to));
    const editions = this.edition === 0 ? null : this.#editions.slice(from, to);
    const arrivals = Int32Array.from(this.#arrivals.slice(from, to));
    return packBlock(editions, [keys, this.bank.values(from, to), this.bank.steps(from, to), arrivals]);
  }
}
