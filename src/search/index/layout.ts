import type { EmbeddingPack } from '../../diary/encoding.ts';
import { newestFirst, type Span } from '../../diary/memory.ts';
import type { DayRange } from '../../diary/when.ts';
import type { MemoryRecord } from './memory-record.ts';
import type { Segment } from './segment.ts';

/** Messages further apart than this are not one conversation. */
const CONVERSATION_GAP_MINUTES = 120;
const MESSAGES_EACH_SIDE = 2;
const DAY_MINUTES = 1440;

/**
 * The segments end to end, so that a search can keep its scores in flat arrays. Memories and passages are
 * known by their number here, dead ones included. A change makes a new layout: a running search keeps its own.
 */
export interface Layout {
  parts: { segment: Segment; firstMemory: number; firstPassage: number }[];
  records: MemoryRecord[];
  isLive: Uint8Array;
  liveCount: number;
  /** By passage. */
  memoryOf: Int32Array;
  passageWords: Uint16Array;
  /** By memory; `firstPassages` has one more value, the number of passages. */
  firstPassages: Int32Array;
  memoryWords: Uint32Array;
  meanPassageWords: number;
  meanMemoryWords: number;
  /** By memory: the adjoining message of the same conversation, or -1. */
  before: Int32Array;
  after: Int32Array;
  /** By memory: the message before it, if that ends in a question, or -1. */
  question: Int32Array;
  /** The diary's first and last day. */
  span: DayRange | null;
}

function minutesOf({ days, minute }: MemoryRecord): number {
  return (days[0] ?? 0) * DAY_MINUTES + Math.max(0, minute);
}

function linkMessages(
  records: MemoryRecord[],
  isLive: Uint8Array,
): Pick<Layout, 'before' | 'after' | 'question'> {
  const before = new Int32Array(records.length).fill(-1);
  const after = new Int32Array(records.length).fill(-1);
  const question = new Int32Array(records.length).fill(-1);
  const recordAt = (memory: number): MemoryRecord => records[memory] as MemoryRecord;
  const messages: number[] = [];
  records.forEach(({ kind }, memory) => {
    if (kind === 'message' && isLive[memory]) messages.push(memory);
  });
  const laterInChat = new Map<string, number>();
  for (const memory of messages.sort((a, b) => newestFirst(recordAt(a), recordAt(b)))) {
    const { journal } = recordAt(memory);
    const later = laterInChat.get(journal);
    laterInChat.set(journal, memory);
    if (later === undefined) continue;
    if (minutesOf(recordAt(later)) - minutesOf(recordAt(memory)) > CONVERSATION_GAP_MINUTES) continue;
    before[later] = memory;
    after[memory] = later;
    if (recordAt(memory).endsInQuestion) question[later] = memory;
  }
  return { before, after, question };
}

function measure(
  records: MemoryRecord[],
  isLive: Uint8Array,
  memoryWords: Uint32Array,
): Pick<Layout, 'liveCount' | 'meanPassageWords' | 'meanMemoryWords' | 'span'> {
  const span = { from: Infinity, to: -Infinity };
  let liveCount = 0;
  let passages = 0;
  let words = 0;
  records.forEach(({ days, passageCount }, memory) => {
    if (!isLive[memory]) return;
    liveCount += 1;
    passages += passageCount;
    words += memoryWords[memory] as number;
    span.from = Math.min(span.from, days[0] ?? Infinity);
    span.to = Math.max(span.to, days[1] ?? -Infinity);
  });
  return {
    liveCount,
    meanPassageWords: words / passages || 1,
    meanMemoryWords: words / liveCount || 1,
    span: span.from <= span.to ? span : null,
  };
}

export function createLayout(segments: readonly Segment[]): Layout {
  const records = ([] as MemoryRecord[]).concat(...segments.map((segment) => segment.records));
  const passageCount = segments.reduce((sum, segment) => sum + segment.keys.length, 0);
  const isLive = new Uint8Array(records.length).fill(1);
  const memoryOf = new Int32Array(passageCount);
  const passageWords = new Uint16Array(passageCount);
  const firstPassages = new Int32Array(records.length + 1);
  const memoryWords = new Uint32Array(records.length);
  const parts: Layout['parts'] = [];
  let firstMemory = 0;
  let passage = 0;
  for (const segment of segments) {
    parts.push({ segment, firstMemory, firstPassage: passage });
    passageWords.set(segment.wordCounts, passage);
    for (const index of segment.dead) isLive[firstMemory + index] = 0;
    for (const index of segment.memoryOf) {
      const memory = firstMemory + index;
      memoryOf[passage] = memory;
      (memoryWords[memory] as number) += passageWords[passage] as number;
      firstPassages[memory + 1] = ++passage;
    }
    firstMemory += segment.records.length;
  }
  return {
    parts,
    records,
    isLive,
    memoryOf,
    passageWords,
    firstPassages,
    memoryWords,
    ...linkMessages(records, isLive),
    ...measure(records, isLive, memoryWords),
  };
}

/** For each passage, where its vector is now; -1 if it has none, as a dead one never has. */
export function slotsOf(layout: Layout, pack: EmbeddingPack): Int32Array {
  const slots = new Int32Array(layout.memoryOf.length);
  for (const { segment, firstPassage } of layout.parts) slots.set(segment.slots[pack], firstPassage);
  return slots;
}

/** The messages on either side of a message, as far as the conversation goes. */
export function messagesAround({ before, after }: Layout, memory: number): number[] {
  const around: number[] = [];
  for (const links of [before, after]) {
    let next = links[memory] as number;
    for (let step = 0; step < MESSAGES_EACH_SIDE && next >= 0; step++) {
      around.push(next);
      next = links[next] as number;
    }
  }
  return around;
}

export function passagesIn({ firstPassages }: Layout, memory: number): number[] {
  const first = firstPassages[memory] as number;
  return Array.from({ length: (firstPassages[memory + 1] as number) - first }, (_, at) => first + at);
}

/** A passage, and those of its memory on either side of it. */
export function passagesAround({ memoryOf }: Layout, passage: number): number[] {
  return [passage, passage + 1, passage - 1].filter((each) => memoryOf[each] === memoryOf[passage]);
}

export function passageAt(layout: Layout, passage: number): Span & { key: number } {
  const part = layout.parts.findLast(
    ({ firstPassage }) => firstPassage <= passage,
  ) as Layout['parts'][number];
  const { keys, spans } = part.segment;
  const index = passage - part.firstPassage;
  return {
    key: keys[index] as number,
    start: spans[index * 2] as number,
    end: spans[index * 2 + 1] as number,
  };
}
