import { sumBy } from 'es-toolkit';
import type { Language } from '../../../language/language.ts';
import { wordsOf } from '../../../language/words.ts';
import type { Layout } from '../layout.ts';
import type { Segment } from '../segment.ts';
import {
  lowerBound,
  MAX_POSITION,
  occurrencesOfPrefix,
  occurrencesOfWord,
  POSITION_BITS,
} from './postings.ts';

/** The index, and the language of its stems. */
export interface Searchable {
  layout: Layout;
  language: Language;
}

/** What to look for. Words are folded. */
export type Pattern =
  { kind: 'stem'; word: string } | { kind: 'prefix'; word: string } | { kind: 'phrase'; words: string[] };

/** How often a pattern occurs in each passage and each live memory that has it, by number in the layout. */
export interface Found {
  passages: Tally;
  memories: Tally;
}

export interface Tally {
  items: number[];
  counts: number[];
}

export function phrasePattern(phrase: string): Pattern & { kind: 'phrase' } {
  return { kind: 'phrase', words: wordsOf(phrase).map(({ folded }) => folded) };
}

/** The place of the next word, which may open the memory's next passage; -1 at the memory's end. */
function following(segment: Segment, occurrence: number): number {
  const passage = occurrence >>> POSITION_BITS;
  if ((occurrence & MAX_POSITION) + 1 < (segment.wordCounts[passage] as number)) return occurrence + 1;
  return segment.memoryOf[passage + 1] === segment.memoryOf[passage] ? (passage + 1) << POSITION_BITS : -1;
}

function occurrencesOfPhrase(segment: Segment, words: string[], language: Language): Uint32Array {
  const [first, ...rest] = words.map((word) => occurrencesOfWord(segment.postings, word, language));
  if (!first || rest.some((list) => list.length === 0)) return new Uint32Array(0);
  return first.filter((start) => {
    let at = start;
    return rest.every((list) => {
      at = following(segment, at);
      return list[lowerBound(list, at)] === at;
    });
  });
}

function occurrencesOf(segment: Segment, pattern: Pattern, language: Language): Uint32Array {
  if (pattern.kind === 'phrase') return occurrencesOfPhrase(segment, pattern.words, language);
  const prefix = pattern.kind === 'stem' ? `${language.stemOf(pattern.word)} ` : pattern.word;
  return occurrencesOfPrefix(segment.postings, prefix);
}

export function holds({ items }: Tally, item: number): boolean {
  return items[lowerBound(items, item)] === item;
}

/** Items must come in ascending order. */
function count(tally: Tally, item: number): void {
  const last = tally.items.length - 1;
  if (last >= 0 && tally.items[last] === item) (tally.counts[last] as number) += 1;
  else {
    tally.items.push(item);
    tally.counts.push(1);
  }
}

function sortedTogether(lists: Uint32Array[]): Uint32Array {
  const all = new Uint32Array(sumBy(lists, (list) => list.length));
  let end = 0;
  for (const list of lists) {
    all.set(list, end);
    end += list.length;
  }
  return all.sort();
}

/** Where any of the patterns occurs. */
export function find({ layout, language }: Searchable, ...patterns: Pattern[]): Found {
  const found: Found = { passages: { items: [], counts: [] }, memories: { items: [], counts: [] } };
  for (const { segment, firstPassage } of layout.parts) {
    for (const occurrence of sortedTogether(
      patterns.map((pattern) => occurrencesOf(segment, pattern, language)),
    )) {
      const passage = firstPassage + (occurrence >>> POSITION_BITS);
      const memory = layout.memoryOf[passage] as number;
      if (!layout.isLive[memory]) continue;
      count(found.passages, passage);
      count(found.memories, memory);
    }
  }
  return found;
}
