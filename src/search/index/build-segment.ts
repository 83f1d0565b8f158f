import { pick } from 'es-toolkit';
import { labelsOf, type Searchable, sheetsOf, shifted } from '../../diary/annexes.ts';
import { glanceAt } from '../../diary/glance.ts';
import type { Memory } from '../../diary/memory.ts';
import { folderOfNote } from '../../diary/note.ts';
import { type Passage, passagesOf, visibleText } from '../../diary/passages.ts';
import { withParentTags } from '../../diary/tags.ts';
import { dayRangeOf, timeOf } from '../../diary/when.ts';
import { languageOf } from '../../language/detect.ts';
import { keywordsOf } from '../../language/keywords.ts';
import type { Language } from '../../language/language.ts';
import { mentionsOf } from '../../language/names/mentions.ts';
import type { IndexPorts } from '../types.ts';
import { type Forms, MAX_POSITION, POSITION_BITS, PostingsBuilder } from './keywords/postings.ts';
import { hashtagsIn, tagWord } from './keywords/tags.ts';
import { COPIED, type MemoryRecord } from './memory-record.ts';
import { createSegment, type Segment } from './segment.ts';

/** Raise it when the words or names that a memory gives change, or a segment's layout. The diary is read again, and its vectors stay. */
export const WORDS_VERSION = 3;
/** 52 bits, which a number holds exactly. Two of 100,000 passages share a key in one diary in a million. */
const KEY_HEX_DIGITS = 13;
/** Leaves the other half of a passage's positions to its text. */
const MAX_FIELD_WORDS = (MAX_POSITION >> 1) - 1;
const MAX_MENTIONED_DATES = 32;
/** A question mark, perhaps with an emoji or a quotation mark after it. */
const QUESTION_END = /[?？؟][^\p{L}\p{N}]*$/u;
const QUESTION_TAIL_CHARACTERS = 16;

export interface KeyedPassage extends Passage {
  key: number;
}

export interface CutMemory {
  memory: Memory;
  /** ISO 639. */
  language: string;
  passages: KeyedPassage[];
}

export async function cutMemory(memory: Searchable, { digest, language }: IndexPorts): Promise<CutMemory> {
  const sheets = sheetsOf(memory);
  const passages = sheets.flatMap(({ sheet, offset }) =>
    passagesOf(sheet, language).map((passage) => shifted(passage, offset)),
  );
  const keyed = passages.map(async (passage) => {
    const key = Number.parseInt((await digest(passage.input)).slice(0, KEY_HEX_DIGITS), 16);
    return { ...passage, key };
  });
  // An entry without words of its own is in the language of its first file.
  const prose = /\p{L}/u.test(visibleText(memory)) ? undefined : sheets[1]?.sheet.text;
  const code = languageOf(prose ?? [memory.title ?? '', memory.text].join('\n'), language);
  return { memory, language: await code, passages: await Promise.all(keyed) };
}

function daysOf({ text, when }: Memory, language: Language): number[] {
  if (when === null) return [];
  const ranges = [dayRangeOf(when), ...language.mentionedDates(text, when).slice(0, MAX_MENTIONED_DATES)];
  return ranges.flatMap(({ from, to }) => [from, to]);
}

function recordOf({ memory, passages }: CutMemory, language: Language, usual: Language): MemoryRecord {
  const time = timeOf(memory.when);
  const { latitude, longitude } = memory.place ?? {};
  return {
    ...pick(memory, COPIED),
    language: language.code,
    mentions: mentionsOf(memory, usual),
    ...glanceAt(memory),
    coordinates: latitude === undefined || longitude === undefined ? null : [latitude, longitude],
    days: daysOf(memory, language),
    minute: time === null ? -1 : Number(time.slice(0, 2)) * 60 + Number(time.slice(3)),
    endsInQuestion: QUESTION_END.test(memory.text.slice(-QUESTION_TAIL_CHARACTERS)),
    passageCount: passages.length,
    folder: memory.note && folderOfNote(memory.note),
    fileDay: memory.when === null ? memory.note?.fileDay : undefined,
  };
}

/** With a null after each field, so that no phrase runs into the next. */
function wordsOfFields(fields: (string | null | undefined)[]): (Forms | null)[] {
  return fields.flatMap((field) => (field ? [...keywordsOf(field), null] : []));
}

/** The words of the tags and fields. A note's properties are in its text. */
function fieldWords(memory: Memory): (Forms | null)[] {
  const { title, place, author, people, tags, text, note } = memory;
  const labels = labelsOf(memory).map((label) => label.text);
  const tagWords = new Set([...tags, ...hashtagsIn(text)].flatMap(withParentTags).map(tagWord));
  const names = note ? [note.path, ...note.aliases] : [];
  return [
    ...Array.from(tagWords, (written) => ({ written, spellings: [], parts: [] })),
    ...wordsOfFields([title, place?.name, author, ...people, ...tags, ...names, ...labels]),
  ];
}

/** The words at each position. Field words beyond their share start again from the first, so that none is lost. */
function stacked(words: (Forms | null)[]): Forms[][] {
  const positions = Array.from({ length: Math.min(words.length, MAX_FIELD_WORDS + 1) }, (): Forms[] => []);
  words.forEach((word, at) => {
    if (word !== null) positions[at % MAX_FIELD_WORDS]?.push(word);
  });
  return positions;
}

/** `languages` has that of every memory, by its code. */
export function buildSegment(
  cut: CutMemory[],
  usual: Language,
  languages: ReadonlyMap<string, Language>,
): Segment {
  const languageOfMemory = ({ language }: CutMemory): Language => languages.get(language) as Language;
  const postings = new PostingsBuilder();
  const wordCounts: number[] = [];
  for (const each of cut) {
    const { memory, passages } = each;
    const language = languageOfMemory(each);
    passages.forEach(({ input, leadLength, heading }, index) => {
      const carried = memory.note ? [memory.title, heading] : [];
      const fields = stacked(index === 0 ? fieldWords(memory) : wordsOfFields(carried));
      const own = keywordsOf(input.slice(leadLength));
      const first = wordCounts.length << POSITION_BITS;
      fields.forEach((words, position) => {
        for (const word of words) postings.add(word, language, first + position);
      });
      own.forEach((word, position) => postings.add(word, language, first + fields.length + position));
      wordCounts.push(fields.length + own.length);
    });
  }
  const passages = cut.flatMap((each) => each.passages);
  return createSegment({
    records: cut.map((each) => recordOf(each, languageOfMemory(each), usual)),
    keys: Float64Array.from(passages, ({ key }) => key),
    spans: Uint32Array.from(passages.flatMap(({ start, end }) => [start, end])),
    wordCounts: Uint16Array.from(wordCounts),
    postings: postings.build(),
  });
}
