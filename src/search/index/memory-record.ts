import type { Glance } from '../../diary/glance.ts';
import type { Memory } from '../../diary/memory.ts';
import type { NameMention } from '../../language/names/mentions.ts';

/** The fields that pass unchanged from a memory to its record, and on to the catalogue. */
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

/** With the `numbers` beside it, this has a third of the size, and of the time to load, that the records have as JSON. */
export interface RecordColumns {
  ids: string[];
  whens: MemoryRecord['when'][];
  sequences: number[];
  /** Each distinct one once, as JSON. */
  traits: string[];
  mentions: NameMention[];
}

function numberIn<T>(known: Map<T, number>, value: T): number {
  if (!known.has(value)) known.set(value, known.size);
  return known.get(value) as number;
}

/** For each record, `numbers` has its traits, minute and passage count, then its days and its mentions, each after a count. */
export function toColumns(records: MemoryRecord[]): { columns: RecordColumns; numbers: Int32Array } {
  const knownTraits = new Map<string, number>();
  const knownMentions = new Map<NameMention, number>();
  const columns: RecordColumns = { ids: [], whens: [], sequences: [], traits: [], mentions: [] };
  const numbers = records.flatMap(
    ({ id, when, sequence, mentions, days, minute, passageCount, ...traits }) => {
      columns.ids.push(id);
      columns.whens.push(when);
      columns.sequences.push(sequence);
      const named = mentions.map((mention) => numberIn(knownMentions, mention));
      const shared = numberIn(knownTraits, JSON.stringify(traits));
      return [shared, minute, passageCount, days.length, ...days, named.length, ...named];
    },
  );
  return {
    columns: { ...columns, traits: [...knownTraits.keys()], mentions: [...knownMentions.keys()] },
    numbers: Int32Array.from(numbers),
  };
}

export function fromColumns(columns: RecordColumns, numbers: Int32Array): MemoryRecord[] {
  const traits = columns.traits.map((json) => JSON.parse(json) as Traits);
  let at = 0;
  const next = (): number => numbers[at++] as number;
  const nextMention = (): NameMention => columns.mentions[next()] as NameMention;
  function nextList<T>(nextItem: () => T): T[] {
    const list = Array<T>(next());
    for (let index = 0; index < list.length; index++) list[index] = nextItem();
    return list;
  }
  return columns.ids.map((id, index) => {
    const shared = traits[next()] as Traits;
    // The last four take their numbers in the order in which `toColumns` wrote them.
    return {
      id,
      when: columns.whens[index] ?? null,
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
      minute: next(),
      passageCount: next(),
      days: nextList(next),
      mentions: nextList(nextMention),
    };
  });
}
