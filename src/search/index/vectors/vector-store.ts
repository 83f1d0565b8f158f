import type { IndexWrite } from '../../../diary/index-storage.ts';
import { packBlock, unpackBlock, unpackIfSound } from '../storage/block.ts';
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
  readonly #keys: number[] = [];
  readonly #slots = new Map<number, number>();
  /** For each block that differs from its stored copy, a count of the changes to it. */
  readonly #dirty = new Map<number, number>();

  /** A damaged block is left out, and the vectors after it move up. */
  constructor(blocks: (Uint8Array | undefined)[] = []) {
    this.bank.reserve(blocks.length * BLOCK_VECTORS, 0);
    for (const [number, bytes] of blocks.entries()) {
      const block = unpackIfSound(unpackBlock, bytes);
      if (!block || this.#dirty.size > 0) this.#touch(number * BLOCK_VECTORS);
      if (!block) continue;
      for (const key of block.next(Float64Array)) this.#slots.set(key, this.#keys.push(key) - 1);
      this.bank.pushQuantized(block.next(Int8Array), block.next(Float32Array));
    }
  }

  get keys(): readonly number[] {
    return this.#keys;
  }

  /** -1 if there is no such vector. */
  slotOf(key: number): number {
    return this.#slots.get(key) ?? -1;
  }

  add(key: number, vector: Float32Array): void {
    if (this.#slots.has(key)) return;
    const slot = this.#keys.push(key) - 1;
    this.#slots.set(key, slot);
    this.bank.push(vector);
    this.#touch(slot);
  }

  /** The last vector moves into the gap, so slots that were looked up before are stale. */
  drop(key: number): void {
    const slot = this.slotOf(key);
    if (slot < 0) return;
    const last = this.#keys.length - 1;
    const lastKey = this.#keys[last] as number;
    this.#keys[slot] = lastKey;
    this.#slots.set(lastKey, slot);
    this.bank.copy(last, slot);
    this.#keys.pop();
    this.#slots.delete(key);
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

  #touch(slot: number): void {
    const block = Math.floor(slot / BLOCK_VECTORS);
    this.#dirty.set(block, (this.#dirty.get(block) ?? 0) + 1);
  }

  #pack(block: number): Uint8Array | null {
    const from = block * BLOCK_VECTORS;
    const to = Math.min(from + BLOCK_VECTORS, this.#keys.length);
    if (to <= from) return null;
    const keys = Float64Array.from(this.#keys.slice(from, to));
    return packBlock(null, [keys, this.bank.values(from, to), this.bank.steps(from, to)]);
  }
}
