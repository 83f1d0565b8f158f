import { byPack } from '../../diary/encoding.ts';
import type { IndexWrite } from '../../diary/index-storage.ts';
import type { NameMention } from '../../language/names/mentions.ts';
import { createLayout, type Layout } from './layout.ts';
import type { MemoryRecord } from './memory-record.ts';
import { mergeSegments, packSegment, type Segment } from './segment.ts';

/** A live record, with its passages' keys and slots as views into its segment. */
export interface Located {
  record: MemoryRecord;
  keys: Float64Array;
  slots: Segment['slots'];
}

export interface SegmentListing {
  id: string;
  dead: number[];
}

export function segmentKey(id: string): string {
  return `segment-${id}`;
}

function locate(segment: Segment, index: number): Located {
  const [first, end] = [segment.firstPassages[index], segment.firstPassages[index + 1]];
  return {
    record: segment.records[index] as MemoryRecord,
    keys: segment.keys.subarray(first, end),
    slots: byPack((pack) => segment.slots[pack].subarray(first, end)),
  };
}

function tally(counts: Map<string, number>, key: string, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count > 0) counts.set(key, count);
  else counts.delete(key);
}

/** The diary's segments. Adding or removing a memory costs the same however many there are. */
export class SegmentSet {
  /** How many live memories hold each name mention. */
  readonly mentions = new Map<NameMention, number>();
  /** How many live memories are in each language. */
  readonly languages = new Map<string, number>();
  passageCount = 0;
  #segments: Segment[] = [];
  #homes: Map<string, { segment: Segment; index: number }> | null = null;
  #layout: Layout | null = null;
  #storedIds: Set<string>;

  /** Those of `stored` that are not among `segments` are deleted with the next changes. */
  constructor(segments: Segment[], stored: SegmentListing[]) {
    for (const segment of segments) this.add(segment);
    this.#storedIds = new Set(stored.map(({ id }) => id));
  }

  get segments(): readonly Segment[] {
    return this.#segments;
  }

  get memoryCount(): number {
    return this.#segments.reduce((sum, { records, dead }) => sum + records.length - dead.size, 0);
  }

  layout(): Layout {
    this.#layout ??= createLayout(this.#segments);
    return this.#layout;
  }

  get(id: string): Located | undefined {
    const home = this.#homesById().get(id);
    return home && locate(home.segment, home.index);
  }

  /** Its memories must not be live in another segment. */
  add(segment: Segment): void {
    this.#segments.push(segment);
    segment.records.forEach((record, index) => {
      if (!segment.dead.has(index)) this.#count(record, 1);
    });
    this.#house(segment);
    this.#layout = null;
  }

  remove(id: string): void {
    const home = this.#homesById().get(id);
    if (!home) return;
    const { segment, index } = home;
    const { record, slots } = locate(segment, index);
    this.#homesById().delete(id);
    this.#count(record, -1);
    for (const own of Object.values(slots)) own.fill(-1);
    segment.dead.add(index);
    if (segment.dead.size === segment.records.length) {
      this.#segments = this.#segments.filter((other) => other !== segment);
    }
    this.#layout = null;
  }

  merge(sources: Segment[]): void {
    const merged = mergeSegments(sources);
    this.#segments = [...this.#segments.filter((segment) => !sources.includes(segment)), merged];
    this.#house(merged);
    this.#layout = null;
  }

  liveKeys(): Set<number> {
    const live = new Set<number>();
    for (const { keys, memoryOf, dead } of this.#segments) {
      keys.forEach((key, passage) => {
        if (!dead.has(memoryOf[passage] as number)) live.add(key);
      });
    }
    return live;
  }

  listings(): SegmentListing[] {
    return this.#segments.map(({ id, dead }) => ({ id, dead: [...dead] }));
  }

  /** What must be written for storage to match, and what to call once it has been. */
  changes(): { writes: IndexWrite[]; stored: () => void } {
    const ids = new Set(this.#segments.map(({ id }) => id));
    const added = this.#segments.filter(({ id }) => !this.#storedIds.has(id));
    const gone = [...this.#storedIds].filter((id) => !ids.has(id));
    return {
      writes: [
        ...added.map((segment): IndexWrite => ['blocks', segmentKey(segment.id), packSegment(segment)]),
        ...gone.map((id): IndexWrite => ['blocks', segmentKey(id), null]),
      ],
      stored: () => {
        this.#storedIds = ids;
      },
    };
  }

  #count(record: MemoryRecord, change: 1 | -1): void {
    this.passageCount += change * record.passageCount;
    tally(this.languages, record.language, change);
    for (const mention of record.mentions) tally(this.mentions, mention, change);
  }

  /** Built on first use, as a search has no need of it. */
  #homesById(): Map<string, { segment: Segment; index: number }> {
    if (!this.#homes) {
      this.#homes = new Map();
      for (const segment of this.#segments) this.#house(segment);
    }
    return this.#homes;
  }

  #house(segment: Segment): void {
    const homes = this.#homes;
    if (!homes) return;
    segment.records.forEach(({ id }, index) => {
      if (!segment.dead.has(index)) homes.set(id, { segment, index });
    });
  }
}
