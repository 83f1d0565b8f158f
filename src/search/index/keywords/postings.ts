import { sumBy } from 'es-toolkit';
import { listOf } from '../../../base/lists.ts';
import type { Language } from '../../../language/language.ts';

/** An occurrence is one number: the passage in its high bits, the word's position there in the low ones. */
export const POSITION_BITS = 10;
export const MAX_POSITION = 2 ** POSITION_BITS - 1;

/** Where every word of a segment occurs. It is never changed, and loads without building anything. */
export interface Postings {
  /** Sorted, each as `stem word`, so that the inflections of a stem lie together. */
  terms: string[];
  /** Term `i` has `occurrences[starts[i]]` up to `occurrences[starts[i + 1]]`, ascending. */
  starts: Uint32Array;
  occurrences: Uint32Array;
}

/** Occurrences by key, each list ascending. */
export type OccurrenceLists = Map<string, number[]>;

function termOf(word: string, { stemOf }: Language): string {
  const stem = stemOf(word);
  return stem === word ? `${stem} ` : `${stem} ${word}`;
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

export function buildPostings(byWord: OccurrenceLists, language: Language): Postings {
  return pack(new Map(Array.from(byWord, ([word, list]) => [termOf(word, language), list])));
}

function occurrencesAt({ starts, occurrences }: Postings, term: number): Uint32Array {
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

export function occurrencesOfWord(postings: Postings, word: string, language: Language): Uint32Array {
  const term = termOf(word, language);
  const index = lowerBound(postings.terms, term);
  return postings.terms[index] === term ? occurrencesAt(postings, index) : new Uint32Array(0);
}

/** Of every term that starts so, in no order. A stem followed by a space gives all its inflections. */
export function occurrencesOfPrefix({ terms, starts, occurrences }: Postings, prefix: string): Uint32Array {
  const first = lowerBound(terms, prefix);
  let end = first;
  while (terms[end]?.startsWith(prefix)) end += 1;
  return occurrences.subarray(starts[first], starts[end]);
}
