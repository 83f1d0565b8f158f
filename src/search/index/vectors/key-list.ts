/** 100,000 passages leave three keys in a bucket. */
const BUCKETS = 2 ** 15;
const MASK = BUCKETS - 1;

/** Passage keys by slot, and slots by key. Keys are hashes already, and a `Map` of them takes three times the memory. */
export class KeyList {
  readonly #keys: number[] = [];
  /** For each bucket its first slot, and for each slot the next in its bucket; -1 for none. */
  readonly #first = new Int32Array(BUCKETS).fill(-1);
  readonly #next: number[] = [];

  get keys(): readonly number[] {
    return this.#keys;
  }

  /** -1 if it is not there. */
  slotOf(key: number): number {
    let slot = this.#first[key & MASK] as number;
    while (slot >= 0 && this.#keys[slot] !== key) slot = this.#next[slot] as number;
    return slot;
  }

  push(key: number): void {
    this.#put(this.#keys.length, key);
  }

  /** The last key moves into the gap. */
  remove(slot: number): void {
    const last = this.#keys.length - 1;
    this.#unlink(slot);
    if (slot < last) {
      this.#unlink(last);
      this.#put(slot, this.#keys[last] as number);
    }
    this.#keys.pop();
    this.#next.pop();
  }

  #put(slot: number, key: number): void {
    this.#keys[slot] = key;
    this.#next[slot] = this.#first[key & MASK] as number;
    this.#first[key & MASK] = slot;
  }

  #unlink(slot: number): void {
    const bucket = (this.#keys[slot] as number) & MASK;
    let before = this.#first[bucket] as number;
    if (before === slot) return void (this.#first[bucket] = this.#next[slot] as number);
    while (this.#next[before] !== slot) before = this.#next[before] as number;
    this.#next[before] = this.#next[slot] as number;
  }
}
