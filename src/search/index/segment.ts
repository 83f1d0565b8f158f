import { byPack, EMBEDDING_PACKS, type EmbeddingPack } from '../../diary/encoding.ts';
import { randomId } from '../../diary/memory.ts';
import { mergePostings, type Postings } from './keywords/postings.ts';
import { fromColumns, type MemoryRecord, type RecordColumns, toColumns } from './memory-record.ts';
import { packBlock, unpackBlock } from './storage/block.ts';

/** What a segment stores. It never changes: an edit marks the old record dead and adds a segment. */
export interface SegmentContent {
  records: MemoryRecord[];
  /** For each passage, the key of its embedded string. */
  keys: Float64Array;
  /** For each passage, its start and its end in the memory's text. */
  spans: Uint32Array;
  wordCounts: Uint16Array;
  postings: Postings;
}

export const DATE_FIELDS = 4;
/** In place of a minute, for a date that a text speaks of. */
export const MENTIONED = -2;

export interface Segment extends SegmentContent {
  id: string;
  /** Every date of every record, laid out for scanning: the record's index, first day, last day, minute. */
  dates: Int32Array;
  /** For each passage, the index of its record. */
  memoryOf: Int32Array;
  /** For each record, its first passage; then the number of passages. */
  firstPassages: Int32Array;
  /** Indexes of the records that were removed or replaced. */
  dead: Set<number>;
  /** For each passage, where its vector is in each pack's space, or -1 while it waits for one. */
  slots: Record<EmbeddingPack, Int32Array>;
}

function datesOf(records: MemoryRecord[]): Int32Array {
  const dates: number[] = [];
  records.forEach(({ days, minute }, index) => {
    for (let at = 0; at < days.length; at += 2) {
      dates.push(index, days[at] as number, days[at + 1] as number, at === 0 ? minute : MENTIONED);
    }
  });
  return new Int32Array(dates);
}

export function createSegment(content: SegmentContent, id = randomId(), dead: number[] = []): Segment {
  const memoryOf = new Int32Array(content.keys.length);
  const firstPassages = new Int32Array(content.records.length + 1);
  let end = 0;
  content.records.forEach(({ passageCount }, index) => {
    memoryOf.fill(index, end, end + passageCount);
    end += passageCount;
    firstPassages[index + 1] = end;
  });
  return {
    ...content,
    id,
    dates: datesOf(content.records),
    memoryOf,
    firstPassages,
    dead: new Set(dead),
    slots: byPack(() => new Int32Array(end).fill(-1)),
  };
}

export function packSegment({ records, keys, spans, wordCounts, postings }: SegmentContent): Uint8Array {
  const { terms, starts, occurrences } = postings;
  const { columns, numbers } = toColumns(records);
  return packBlock({ columns, terms }, [numbers, keys, spans, wordCounts, starts, occurrences]);
}

export function unpackSegment(bytes: Uint8Array | undefined): SegmentContent {
  const block = unpackBlock<{ columns: RecordColumns; terms: string[] }>(bytes);
  // Copies, because a view would keep the block's JSON in memory for good.
  return {
    records: fromColumns(block.header.columns, block.next(Int32Array)),
    keys: block.next(Float64Array).slice(),
    spans: block.next(Uint32Array).slice(),
    wordCounts: block.next(Uint16Array).slice(),
    postings: {
      terms: block.header.terms,
      starts: block.next(Uint32Array).slice(),
      occurrences: block.next(Uint32Array).slice(),
    },
  };
}

export function livePassageCount({ keys, dead, records }: Segment): number {
  let count = keys.length;
  for (const index of dead) count -= records[index]?.passageCount ?? 0;
  return count;
}

/** One segment with the live records of several. */
export function mergeSegments(segments: Segment[]): Segment {
  const total = segments.reduce((sum, segment) => sum + livePassageCount(segment), 0);
  const keys = new Float64Array(total);
  const spans = new Uint32Array(total * 2);
  const wordCounts = new Uint16Array(total);
  const slots = byPack(() => new Int32Array(total));
  let next = 0;
  const sources = segments.map((segment) => {
    const renumbered = segment.memoryOf.map((record, passage) => {
      if (segment.dead.has(record)) return -1;
      keys[next] = segment.keys[passage] as number;
      spans.set(segment.spans.subarray(passage * 2, passage * 2 + 2), next * 2);
      wordCounts[next] = segment.wordCounts[passage] as number;
      for (const pack of EMBEDDING_PACKS) slots[pack][next] = segment.slots[pack][passage] as number;
      return next++;
    });
    return { postings: segment.postings, renumbered };
  });
  const records = segments.flatMap(({ records, dead }) => records.filter((_, index) => !dead.has(index)));
  return { ...createSegment({ records, keys, spans, wordCounts, postings: mergePostings(sources) }), slots };
}
