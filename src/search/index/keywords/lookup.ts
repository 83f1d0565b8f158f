import { sumBy } from 'es-toolkit';
import { keywordsOf } from '../../../language/keywords.ts';
import type { Language } from '../../../language/language.ts';
import type { DiaryLanguage } from '../../../language/reading.ts';
import type { Layout } from '../layout.ts';
import type { Segment } from '../segment.ts';
import {
  entryOf,
  lowerBound,
  MAX_POSITION,
  occurrencesAt,
  POSITION_BITS,
  type Postings,
  rangeOf,
} from './postings.ts';
import { DISTANCE, type Sweep, sweepForExact, sweepsFor, type WordPattern } from './sweeps.ts';

/** The index, and the languages of its stems. */
export interface Searchable {
  layout: Layout;
  /** That of the entries which show no other. */
  language: Language;
  languages: readonly DiaryLanguage[];
}

/** What to look for. A phrase's words are folded. */
export type Pattern = WordPattern | { kind: 'phrase'; words: string[] };

/** How often a pattern occurs in each passage and each live memory that has it, by number in the layout. */
export interface Found {
  passages: Tally;
  memories: Tally;
  /** The memories that have it less nearly as typed than another does: with other accents, or inside a word. */
  loose: number[];
  /** The forms in which it occurs, as `keywordsOf` gives them. A phrase has none. */
  words: ReadonlySet<string>;
}

export interface Tally {
  items: number[];
  counts: number[];
}

/** Where one form of a word, or a phrase, occurs in a segment. */
interface Match {
  occurrences: Uint32Array;
  distance: number;
  word?: string;
}

export function phrasePattern(phrase: string): Pattern & { kind: 'phrase' } {
  return { kind: 'phrase', words: keywordsOf(phrase).map(({ folded }) => folded) };
}

function swept(postings: Postings, sweeps: Sweep[], leastDistance = 0): Match[] {
  const matches: Match[] = [];
  for (const { start, mayMatch, distanceTo } of sweeps) {
    const [first, end] = rangeOf(postings, start);
    for (let at = first; at < end; at++) {
      const term = postings.terms[at] as string;
      if (mayMatch && !mayMatch(term)) continue;
      const entry = entryOf(term);
      const distance = distanceTo(entry);
      if (distance === null) continue;
      const occurrences = occurrencesAt(postings, at);
      matches.push({ occurrences, distance: Math.max(distance, leastDistance), word: entry.word });
    }
  }
  return matches;
}

/** Ascending. One word may be there twice, under two of its forms. */
function sortedTogether(matches: Match[]): Uint32Array {
  if (matches.length === 1) return (matches[0] as Match).occurrences;
  const all = new Uint32Array(sumBy(matches, ({ occurrences }) => occurrences.length));
  let end = 0;
  for (const { occurrences } of matches) {
    all.set(occurrences, end);
    end += occurrences.length;
  }
  return all.sort();
}

/** The place of the next word, which may open the memory's next passage; -1 at the memory's end. */
function following(segment: Segment, occurrence: number): number {
  const passage = occurrence >>> POSITION_BITS;
  if ((occurrence & MAX_POSITION) + 1 < (segment.wordCounts[passage] as number)) return occurrence + 1;
  return segment.memoryOf[passage + 1] === segment.memoryOf[passage] ? (passage + 1) << POSITION_BITS : -1;
}

function occurrencesOfPhrase(segment: Segment, words: Sweep[][]): Uint32Array {
  const [first, ...rest] = words.map((sweeps) => sortedTogether(swept(segment.postings, sweeps)));
  if (!first || rest.some((list) => list.length === 0)) return new Uint32Array(0);
  return first.filter((start) => {
    let at = start;
    return rest.every((list) => {
      at = following(segment, at);
      return list[lowerBound(list, at)] === at;
    });
  });
}

function matcherOf(pattern: Pattern, index: Searchable): (segment: Segment) => Match[] {
  const languages = index.languages.map(({ language }) => language);
  if (pattern.kind === 'phrase') {
    const words = pattern.words.map((word) => languages.map((language) => sweepForExact(word, language)));
    return (segment) => [{ occurrences: occurrencesOfPhrase(segment, words), distance: 0 }];
  }
  const sweeps = (pattern.only ?? languages).flatMap((each) => sweepsFor(pattern, each, index.language));
  return ({ postings }) => swept(postings, sweeps, pattern.isGuess ? DISTANCE.part : 0);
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

/** `matches` has a list for each part of the layout. */
function tallied(layout: Layout, matches: Match[][]): Pick<Found, 'passages' | 'memories'> {
  const passages: Tally = { items: [], counts: [] };
  const memories: Tally = { items: [], counts: [] };
  layout.parts.forEach(({ firstPassage }, part) => {
    let previous = -1;
    for (const occurrence of sortedTogether(matches[part] as Match[])) {
      const passage = firstPassage + (occurrence >>> POSITION_BITS);
      const memory = layout.memoryOf[passage] as number;
      if (occurrence === previous || !layout.isLive[memory]) continue;
      previous = occurrence;
      count(passages, passage);
      count(memories, memory);
    }
  });
  return { passages, memories };
}

function looseAmong(layout: Layout, matches: Match[][], distances: Set<number>, all: Tally): number[] {
  for (const distance of [...distances].sort((a, b) => a - b).slice(0, -1)) {
    const nearest = matches.map((some) => some.filter((match) => match.distance === distance));
    const { memories } = tallied(layout, nearest);
    if (memories.items.length > 0) return all.items.filter((memory) => !holds(memories, memory));
  }
  return [];
}

function matchesOf(index: Searchable, patterns: Pattern[]): Match[][] {
  const matchers = patterns.map((pattern) => matcherOf(pattern, index));
  return index.layout.parts.map(({ segment }) =>
    ([] as Match[]).concat(...matchers.map((matchesIn) => matchesIn(segment))),
  );
}

/** Where any of the patterns occurs. */
export function find(index: Searchable, ...patterns: Pattern[]): Found {
  const matches = matchesOf(index, patterns);
  const { passages, memories } = tallied(index.layout, matches);
  const words = new Set<string>();
  const distances = new Set<number>();
  for (const some of matches) {
    for (const { word, distance } of some) {
      if (word !== undefined) words.add(word);
      distances.add(distance);
    }
  }
  return { passages, memories, words, loose: looseAmong(index.layout, matches, distances, memories) };
}

/** How many memories have a pattern. */
export function countOf(index: Searchable, pattern: Pattern): number {
  return tallied(index.layout, matchesOf(index, [pattern])).memories.items.length;
}

/** Whether any memory has one of the patterns, which takes no longer for a common word than for a rare one. */
export function isAnywhere(index: Searchable, ...patterns: Pattern[]): boolean {
  const { parts, memoryOf, isLive } = index.layout;
  return matchesOf(index, patterns).some((some, part) => {
    const firstPassage = parts[part]?.firstPassage as number;
    const isLiveAt = (occurrence: number): boolean =>
      isLive[memoryOf[firstPassage + (occurrence >>> POSITION_BITS)] as number] === 1;
    return some.some(({ occurrences }) => occurrences.some(isLiveAt));
  });
}
