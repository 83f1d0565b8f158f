import { sumBy } from 'es-toolkit';
import { listOf } from '../../../base/lists.ts';
import type { Keyword } from '../../../language/keywords.ts';
import type { Language } from '../../../language/language.ts';
import { fold } from '../../../language/words.ts';

/** An occurrence is one number: the passage in its high bits, the word's position there in the low ones. */
export const POSITION_BITS = 10;
export const MAX_POSITION = 2 ** POSITION_BITS - 1;

/** Where every word of a segment occurs. It is never changed, and loads without building anything. */
export interface Postings {
  /** Sorted, each as `language:stem word`, so that a language's words and a stem's inflections lie together. */
  terms: string[];
  /** Term `i` has `occurrences[starts[i]]` up to `occurrences[starts[i + 1]]`, ascending. */
  starts: Uint32Array;
  occurrences: Uint32Array;
}

/** Occurrences by key, each list ascending. */
type OccurrenceLists = Map<string, number[]>;

export type Forms = Pick<Keyword, 'written' | 'spellings' | 'parts'>;

/** Stands before a word that was only a part of a longer one. */
const PART = '~';

/** A term taken apart. The word is in lower case, with its accents. */
export interface Entry {
  stem: string;
  word: string;
  isPart: boolean;
}

export function entryOf(term: string): Entry {
  const space = term.indexOf(' ');
  const stem = term.slice(term.indexOf(':') + 1, space);
  const isPart = term[space + 1] === PART;
  return { stem, word: term.slice(space + (isPart ? 2 : 1)) || stem, isPart };
}

/** A stemmer needs a word's accents, and people leave them out when they search. So a word may have two stems. */
export function stemsOfWord(word: string, { stemOf }: Language): string[] {
  const folded = fold(word);
  return folded === word ? [stemOf(word)] : [...new Set([stemOf(folded), fold(stemOf(word))])];
}

function pack(byTerm: OccurrenceLists): Postings {
  const terms = [...byTerm.keys()].sort();
  const starts = new Uint32Array(terms.length + 1);
  const occurrences = new Uint32Array(sumBy([...byTerm.values()], (list) => list.length));
  let end = 0;
  terms.forEach((term, index) => {
    const list = listOf(byTerm, term);
    occurrences.set(list, end);
    end += list.length;
    starts[index + 1] = end;
  });
  return { terms, starts, occurrences };
}

/** Gathers where words occur, which must be added in order, and stems each distinct one once. */
export class PostingsBuilder {
  readonly #byLanguage = new Map<Language, OccurrenceLists>();

  add({ written, spellings, parts }: Forms, language: Language, occurrence: number): void {
    let byWord = this.#byLanguage.get(language);
    if (!byWord) {
      byWord = new Map();
      this.#byLanguage.set(language, byWord);
    }
    listOf(byWord, written).push(occurrence);
    for (const spelling of spellings) listOf(byWord, spelling).push(occurrence);
    for (const part of parts) listOf(byWord, PART + part).push(occurrence);
  }

  build(): Postings {
    const byTerm: OccurrenceLists = new Map();
    for (const [language, byWord] of this.#byLanguage) {
      for (const [word, list] of byWord) {
        for (const stem of stemsOfWord(word[0] === PART ? word.slice(1) : word, language))
          byTerm.set(`${language.code}:${stem} ${stem === word ? '' : word}`, list);
      }
    }
    return pack(byTerm);
  }
}

export function occurrencesAt({ starts, occurrences }: Postings, term: number): Uint32Array {
  return occurrences.subarray(starts[term], starts[term + 1]);
}

/** `renumbered` gives each source passage its new number, ascending across the sources, or -1 to drop it. */
export function mergePostings(sources: { postings: Postings; renumbered: Int32Array }[]): Postings {
  const byTerm: OccurrenceLists = new Map();
  for (const { postings, renumbered } of sources) {
    postings.terms.forEach((term, index) => {
      let list: number[] | undefined;
      for (const occurrence of occurrencesAt(postings, index)) {
        const passage = renumbered[occurrence >>> POSITION_BITS] as number;
        if (passage < 0) continue;
        list ??= listOf(byTerm, term);
        list.push((passage << POSITION_BITS) | (occurrence & MAX_POSITION));
      }
    });
  }
  return pack(byTerm);
}

/** The index of the first item that is not below `target`. */
export function lowerBound<T>(sorted: ArrayLike<T>, target: T): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as T) < target) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first term that starts so, and the one after the last. */
export function rangeOf({ terms }: Postings, start: string): [first: number, end: number] {
  const first = lowerBound(terms, start);
  return [first, terms[first]?.startsWith(start) ? lowerBound(terms, `${start}\uffff`) : first];
}
