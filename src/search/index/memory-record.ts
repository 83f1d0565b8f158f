import type { Glance } from '../../diary/glance.ts';
import type { Memory } from '../../diary/memory.ts';
import type { NameMention } from '../../language/names/mentions.ts';

/** The fields that pass unchanged from a memory to its record. */
export const COPIED = ['id', 'when', 'sequence', 'journal', 'kind', 'author', 'starred', 'tags'] as const;

/** All that the index keeps of a memory, apart from its words and vectors. */
export interface MemoryRecord extends Pick<Memory, (typeof COPIED)[number]>, Glance {
  /** ISO 639. An entry too short to tell is taken to be English. */
  language: string;
  mentions: NameMention[];
  coordinates: [number, number] | null;
  /** Its own first and last day, then those of each date that its text speaks of. Empty if undated. */
  days: number[];
  /** After midnight; -1 without a time. */
  minute: number;
  endsInQuestion: boolean;
  /** Only a note has the first, and only an undated one the second. */
  folder?: string;
  fileDay?: string;
  passageCount: number;
}

/** The fields that most records have in common with many others. */
type Traits = Omit<
  MemoryRecord,
  'id' | 'when' | 'sequence' | 'mentions' | 'days' | 'minute' | 'passageCount'
>;

/**
 * With the `numbers` beside it, this has a third of the size, and of the time to load, that the records have as JSON.
 * Records that are loaded from it share each value that they have in common.
 */
export interface RecordColumns {
  ids: string[];
  sequences: number[];
  /** These have each distinct value once. */
  traits: Traits[];
  whens: MemoryRecord['when'][];
  days: number[][];
  mentions: NameMention[];
  /** As places in `mentions`. */
  mentionLists: number[][];
}

/** Gives a value's place in the list, and adds it unless its equal is there. */
function numberer<T>(list: T[]): (value: T) => number {
  const known = new Map<string, number>();
  return (value) => {
    const json = JSON.stringify(value);
    if (!known.has(json)) known.set(json, list.push(value) - 1);
    return known.get(json) as number;
  };
}

/** For each record, `numbers` has the places of its traits, date, days and mentions, then its minute and passage count. */
export function toColumns(records: MemoryRecord[]): { columns: RecordColumns; numbers: Int32Array } {
  const columns: RecordColumns = {
    ids: [],
    sequences: [],
    traits: [],
    whens: [],
    days: [],
    mentions: [],
    mentionLists: [],
  };
  const [traitsAt, whenAt, daysAt] = [
    numberer(columns.traits),
    numberer(columns.whens),
    numberer(columns.days),
  ];
  const [mentionAt, listAt] = [numberer(columns.mentions), numberer(columns.mentionLists)];
  const numbers = records.flatMap(
    ({ id, when, sequence, mentions, days, minute, passageCount, ...traits }) => {
      columns.ids.push(id);
      columns.sequences.push(sequence);
      return [
        traitsAt(traits),
        whenAt(when),
        daysAt(days),
        listAt(mentions.map(mentionAt)),
        minute,
        passageCount,
      ];
    },
  );
  return { columns, numbers: Int32Array.from(numbers) };
}

export function fromColumns(columns: RecordColumns, numbers: Int32Array): MemoryRecord[] {
  const mentionLists = columns.mentionLists.map((list) =>
    list.map((at) => columns.mentions[at] as NameMention),
  );
  let at = 0;
  const next = (): number => numbers[at++] as number;
  return columns.ids.map((id, index) => {
    const shared = columns.traits[next()] as Traits;
    // The last five take their numbers in the order in which `toColumns` wrote them.
    return {
      id,
      sequence: columns.sequences[index] as number,
      journal: shared.journal,
      kind: shared.kind,
      author: shared.author,
      starred: shared.starred,
      tags: shared.tags,
      language: shared.language,
      photoCount: shared.photoCount,
      otherFiles: shared.otherFiles,
      textWidth: shared.textWidth,
      coordinates: shared.coordinates,
      endsInQuestion: shared.endsInQuestion,
      folder: shared.folder,
      fileDay: shared.fileDay,
      when: columns.whens[next()] ?? null,
      days: columns.days[next()] as number[],
      mentions: mentionLists[next()] as NameMention[],
      minute: next(),
      passageCount: next(),
    };
  });
}
