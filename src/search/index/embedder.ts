import type { Searchable } from '../../diary/annexes.ts';
import type { Encoder, PassageEncoding } from '../../diary/encoding.ts';
import { newestFirst } from '../../diary/memory.ts';
import type { Language } from '../../language/language.ts';
import { loadLanguage } from '../../language/load.ts';
import type { IndexPorts } from '../types.ts';
import { cutMemory, type KeyedPassage } from './build-segment.ts';
import { slotsOf } from './layout.ts';
import type { MemoryRecord } from './memory-record.ts';
import type { Located, SegmentSet } from './segment-set.ts';
import { NearReferences } from './vectors/near.ts';
import { createRow } from './vectors/row.ts';
import type { Space } from './vectors/space.ts';
import { vectorAt } from './vectors/vector-math.ts';

interface Job {
  record: MemoryRecord;
  passage: KeyedPassage;
  /** Whose stop words its row leaves out. */
  language: Language;
}

/** Joins passages to one pack's vectors by key, and has the missing and outdated ones made, newest first. */
export class Embedder {
  /** Live passages that have a vector, be it outdated. */
  embeddedCount = 0;
  readonly space: Space;
  readonly #segments: SegmentSet;
  readonly #ports: IndexPorts;
  /** Memories with a passage to embed, the newest last once sorted. Some may have died since. */
  #waiting: MemoryRecord[] = [];
  #isSorted = false;
  /** The passages of the memories in hand, so that a long one is loaded and cut once. */
  #jobs: Job[] = [];
  /** Of the passages that an encoder is working on. */
  readonly #keysUnderWay = new Set<number>();
  readonly #lostKeys = new Set<number>();

  constructor(space: Space, segments: SegmentSet, ports: IndexPorts) {
    this.space = space;
    this.#segments = segments;
    this.#ports = ports;
    // A pack that has never been used costs nothing until it is.
    if (space.modelId !== null) this.#linkAll();
  }

  /** Live passages that need no more work. */
  get doneCount(): number {
    return Math.max(0, this.embeddedCount - this.space.vectors.outdatedCount);
  }

  added(located: Located): void {
    if (this.space.modelId === null || this.#link(located)) return;
    // The memories in hand go back in line, in case this one is newer.
    this.#waiting.push(...new Set(this.#jobs.map(({ record }) => record)), located.record);
    this.#jobs = [];
    this.#isSorted = false;
  }

  removing({ slots }: Located): void {
    this.embeddedCount -= slots[this.space.pack].filter((slot) => slot >= 0).length;
  }

  /** Notes a passage whose row could not be read, to be embedded again. */
  lost(key: number): void {
    this.#lostKeys.add(key);
  }

  drop(keys: readonly number[]): void {
    for (const key of keys) {
      if (this.space.vectors.slotOf(key) < 0) continue;
      this.space.rows.set(key, null);
      this.space.vectors.drop(key);
    }
    this.#linkAll();
  }

  /** Forgets all that the pack has made. */
  clear(): void {
    this.space.modelId = null;
    this.space.near = new NearReferences();
    this.drop(this.space.vectors.keys.toReversed());
  }

  refreshNear(): void {
    const slots = slotsOf(this.#segments.layout(), this.space.pack).filter((slot) => slot >= 0);
    this.space.near = NearReferences.from(this.space.vectors.bank, slots);
  }

  async embedNext(encoder: Encoder): Promise<number> {
    this.#adopt(encoder);
    if (this.#lostKeys.size > 0) this.drop([...this.#lostKeys]);
    this.#lostKeys.clear();
    const batch = await this.#nextBatch(encoder.batchSize);
    if (batch.length === 0) {
      // What is still outdated belongs to no live passage.
      const { vectors } = this.space;
      if (vectors.outdatedCount > 0 && this.#keysUnderWay.size === 0)
        this.drop(vectors.keys.filter((_, slot) => !vectors.isCurrent(slot)));
      return 0;
    }
    for (const { passage } of batch) this.#keysUnderWay.add(passage.key);
    try {
      const encodings = await encoder.encodePassages(batch.map(({ passage }) => passage.input));
      // Meanwhile the pack may have been switched off, or another model may have taken over.
      if (this.space.modelId === encoder.modelId)
        batch.forEach((job, index) => this.#keep(job, encodings[index] as PassageEncoding));
      return batch.length;
    } finally {
      for (const { passage } of batch) this.#keysUnderWay.delete(passage.key);
    }
  }

  /** A new adapter leaves the frozen vectors good, so each row serves until its turn comes to be made again. */
  #adopt(encoder: Encoder): void {
    const { space } = this;
    space.unrelatedPassages = encoder.calibration.unrelated.passage;
    if (space.modelId === encoder.modelId) return;
    if (space.sharesBaseWith(encoder)) {
      space.vectors.outdateAll();
      this.#linkAll();
    } else this.clear();
    space.modelId = encoder.modelId;
  }

  #isWanted(key: number): boolean {
    const { vectors } = this.space;
    return !vectors.isCurrent(vectors.slotOf(key));
  }

  /** Jobs leave the list only once they have a vector, so a failed run loses none. */
  async #nextBatch(size: number): Promise<Job[]> {
    const batch = new Map<number, Job>();
    let at = 0;
    while (batch.size < size && (at < this.#jobs.length || (await this.#takeNewest(size - batch.size)))) {
      const job = this.#jobs[at];
      if (!job) continue;
      const located = this.#segments.get(job.record.id);
      if (located?.record === job.record && this.#isWanted(job.passage.key)) {
        if (!this.#keysUnderWay.has(job.passage.key)) batch.set(job.passage.key, job);
        at += 1;
      } else {
        if (located) this.#link(located);
        this.#jobs.splice(at, 1);
      }
    }
    return [...batch.values()];
  }

  /** Turns the newest waiting memories into about so many jobs, with one read. False if none waits. */
  async #takeNewest(passageCount: number): Promise<boolean> {
    if (!this.#isSorted) this.#waiting.sort((a, b) => newestFirst(b, a));
    this.#isSorted = true;
    if (this.#waiting.length === 0) return false;
    const taken: Located[] = [];
    let left = this.#waiting.length;
    for (let count = 0; count < passageCount && left > 0; ) {
      const record = this.#waiting[--left] as MemoryRecord;
      const located = this.#segments.get(record.id);
      if (located?.record !== record || this.#link(located)) continue;
      taken.push(located);
      count += record.passageCount;
    }
    const loaded =
      taken.length > 0 ? await this.#ports.loadMemories(taken.map(({ record }) => record.id)) : [];
    const memories = new Map(loaded.map((memory) => [memory.id, memory]));
    const jobs = await Promise.all(
      taken.map((located) => this.#jobsOf(located, memories.get(located.record.id))),
    );
    this.#jobs = this.#jobs.concat(jobs.flat());
    this.#waiting.length = left;
    return true;
  }

  /** Only what is missing, and once: each needless job costs a pass over the whole memory. */
  async #jobsOf({ record, keys }: Located, memory: Searchable | undefined): Promise<Job[]> {
    if (!memory) return [];
    const language = this.space.pack === 'text' ? this.#ports.language : await loadLanguage(record.language);
    const { passages } = await cutMemory(memory, this.#ports);
    // What differs from the indexed text is queued again when its change is applied.
    const missing = new Set(keys.filter((key) => this.#isWanted(key)));
    return passages
      .filter(({ key }) => missing.delete(key))
      .map((passage) => ({ record, passage, language }));
  }

  #keep({ record, passage, language }: Job, encoding: PassageEncoding): void {
    // While the encoder ran, the memory may have been edited, or even deleted for good.
    const located = this.#segments.get(record.id);
    if (!located?.keys.includes(passage.key)) return;
    this.space.vectors.add(passage.key, vectorAt(encoding.vectors, 0));
    this.space.rows.set(passage.key, createRow(passage, encoding, language, this.space.pack));
    this.#link(located);
  }

  /** Finds the vectors that a memory's passages lack, and says whether all have a current one now. */
  #link({ keys, slots: all }: Located): boolean {
    const { pack, vectors } = this.space;
    const slots = all[pack];
    for (let at = 0; at < keys.length; at++) {
      if ((slots[at] as number) >= 0) continue;
      slots[at] = vectors.slotOf(keys[at] as number);
      if (slots[at] !== -1) this.embeddedCount += 1;
    }
    return slots.every((slot) => vectors.isCurrent(slot));
  }

  #linkAll(): void {
    const { pack, vectors } = this.space;
    const waiting = new Set<MemoryRecord>();
    this.embeddedCount = 0;
    for (const { keys, slots, memoryOf, dead, records } of this.#segments.segments) {
      memoryOf.forEach((index, passage) => {
        if (dead.has(index)) return;
        const slot = vectors.slotOf(keys[passage] as number);
        slots[pack][passage] = slot;
        if (slot >= 0) this.embeddedCount += 1;
        if (!vectors.isCurrent(slot)) waiting.add(records[index] as MemoryRecord);
      });
    }
    this.#waiting = [...waiting];
    this.#isSorted = false;
    this.#jobs = [];
  }
}
