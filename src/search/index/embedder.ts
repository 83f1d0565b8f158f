import type { Encoder, PassageEncoding } from '../../diary/encoding.ts';
import { newestFirst } from '../../diary/memory.ts';
import type { IndexPorts } from '../types.ts';
import { cutMemory, type KeyedPassage } from './build-segment.ts';
import type { IndexContents } from './contents.ts';
import type { MemoryRecord } from './memory-record.ts';
import type { Located } from './segment-set.ts';
import { NearReferences } from './vectors/near.ts';
import { createRow } from './vectors/row.ts';
import { vectorAt } from './vectors/vector-math.ts';

interface Job {
  record: MemoryRecord;
  passage: KeyedPassage;
}

/** Joins passages to their vectors by key, and has the missing ones made, newest first. */
export class Embedder {
  /** Live passages that have a vector. */
  embeddedCount = 0;
  readonly #contents: IndexContents;
  readonly #ports: IndexPorts;
  /** Memories with a passage to embed, the newest last once sorted. Some may have died since. */
  #waiting: MemoryRecord[] = [];
  #isSorted = false;
  /** The passages of the memories in hand, so that a long one is loaded and cut once. */
  #jobs: Job[] = [];
  readonly #lostKeys = new Set<number>();

  constructor(contents: IndexContents, ports: IndexPorts) {
    this.#contents = contents;
    this.#ports = ports;
    this.#linkAll();
  }

  added(located: Located): void {
    if (this.#link(located)) return;
    // The memories in hand go back in line, in case this one is newer.
    this.#waiting.push(...new Set(this.#jobs.map(({ record }) => record)), located.record);
    this.#jobs = [];
    this.#isSorted = false;
  }

  removing({ slots }: Located): void {
    this.embeddedCount -= slots.filter((slot) => slot >= 0).length;
  }

  /** Notes a passage whose row could not be read, to be embedded again. */
  lost(key: number): void {
    this.#lostKeys.add(key);
  }

  drop(keys: readonly number[]): void {
    for (const key of keys) {
      this.#contents.vectors.drop(key);
      this.#contents.rows.set(key, null);
    }
    this.#linkAll();
  }

  async embedNext(encoder: Encoder): Promise<number> {
    this.#dropUnusable(encoder.modelId);
    this.#contents.unrelatedPassages = encoder.calibration.unrelated.passage;
    const batch = await this.#nextBatch(encoder.batchSize);
    if (batch.length === 0) return 0;
    const encodings = await encoder.encodePassages(batch.map(({ passage }) => passage.input));
    batch.forEach((job, index) => this.#keep(job, encodings[index] as PassageEncoding));
    return batch.length;
  }

  #dropUnusable(modelId: string): void {
    if (this.#contents.modelId !== modelId) {
      this.#contents.modelId = modelId;
      this.#contents.near = new NearReferences();
      this.drop(this.#contents.vectors.keys.toReversed());
    } else if (this.#lostKeys.size > 0) this.drop([...this.#lostKeys]);
    this.#lostKeys.clear();
  }

  /** Jobs leave the list only once they have a vector, so a failed run loses none. */
  async #nextBatch(size: number): Promise<Job[]> {
    const batch = new Map<number, Job>();
    let at = 0;
    while (batch.size < size && (at < this.#jobs.length || (await this.#takeNewest()))) {
      const job = this.#jobs[at];
      if (!job) continue;
      const located = this.#contents.segments.get(job.record.id);
      if (located?.record === job.record && this.#contents.vectors.slotOf(job.passage.key) < 0) {
        batch.set(job.passage.key, job);
        at += 1;
      } else {
        if (located) this.#link(located);
        this.#jobs.splice(at, 1);
      }
    }
    return [...batch.values()];
  }

  /** Turns the newest waiting memory into jobs. False if none waits. */
  async #takeNewest(): Promise<boolean> {
    if (!this.#isSorted) this.#waiting.sort((a, b) => newestFirst(b, a));
    this.#isSorted = true;
    const record = this.#waiting.at(-1);
    if (!record) return false;
    const located = this.#contents.segments.get(record.id);
    if (located?.record === record && !this.#link(located)) {
      const [memory] = await this.#ports.loadMemories([record.id]);
      const passages = memory ? (await cutMemory(memory, this.#ports)).passages : [];
      // What differs from the indexed text is queued again when its change is applied.
      // Only what is missing is queued, and once: each needless job costs a pass over the whole memory.
      const missing = new Set(located.keys.filter((_, at) => located.slots[at] === -1));
      for (const passage of passages) if (missing.delete(passage.key)) this.#jobs.push({ record, passage });
    }
    this.#waiting.pop();
    return true;
  }

  #keep({ record, passage }: Job, encoding: PassageEncoding): void {
    // While the encoder ran, the memory may have been edited, or even deleted for good.
    const located = this.#contents.segments.get(record.id);
    if (!located?.keys.includes(passage.key)) return;
    this.#contents.vectors.add(passage.key, vectorAt(encoding.vectors, 0));
    this.#contents.rows.set(passage.key, createRow(passage, encoding, this.#ports.language));
    this.#link(located);
  }

  /** Finds the vectors that a memory's passages lack, and says whether all have one now. */
  #link({ keys, slots }: Located): boolean {
    for (let at = 0; at < keys.length; at++) {
      if ((slots[at] as number) >= 0) continue;
      slots[at] = this.#contents.vectors.slotOf(keys[at] as number);
      if (slots[at] !== -1) this.embeddedCount += 1;
    }
    return !slots.includes(-1);
  }

  #linkAll(): void {
    const waiting = new Set<MemoryRecord>();
    this.embeddedCount = 0;
    for (const { keys, slots, memoryOf, dead, records } of this.#contents.segments.segments) {
      memoryOf.forEach((index, passage) => {
        if (dead.has(index)) return;
        slots[passage] = this.#contents.vectors.slotOf(keys[passage] as number);
        if (slots[passage] === -1) waiting.add(records[index] as MemoryRecord);
        else this.embeddedCount += 1;
      });
    }
    this.#waiting = [...waiting];
    this.#isSorted = false;
    this.#jobs = [];
  }
}
