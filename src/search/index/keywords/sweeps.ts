import { accentsAgree } from '../../../language/keywords.ts';
import type { Language } from '../../../language/language.ts';
import { fold } from '../../../language/words.ts';
import { type Entry, stemsOfWord } from './postings.ts';

/**
 * A word to look for: in any inflection, as the start of a word still being typed, or inside a compound or a number.
 * `word` is folded, and `written` has the accents that were typed.
 */
export interface WordPattern {
  kind: 'stem' | 'prefix' | 'inside';
  word: string;
  written?: string;
  /** Leaves out the languages in which it is a stop word: an English hat is no German "hat". */
  isContent?: boolean;
  /** For a mere guess at what was meant, which counts as a part of a word does. */
  isGuess?: boolean;
  /** Looks in these languages alone. */
  only?: readonly Language[];
}

/** How far a match is from what was typed. A match may be both. */
export const DISTANCE = { part: 1, otherAccents: 2 };

/** One stretch of the sorted terms to go through. */
export interface Sweep {
  start: string;
  /** A quick test of a whole term, for a long stretch. */
  mayMatch?: (term: string) => boolean;
  /** Null for no match. */
  distanceTo: (entry: Entry) => number | null;
}

/** A stem is seldom shorter, and may differ from its word after that: "happy" has "happi". */
const SURE_LETTERS = 2;
/** Of the other half of a compound. */
const LEAST_REST = 3;
/** A shorter word lies inside many by chance. */
const LEAST_STEM = 4;
const LEAST_IN_MIDDLE = 5;
/** No English word this long ends in another by chance, and a short German entry may have been taken for English. */
const SURELY_COMPOUND = 12;
const DIGITS = '0123456789'.split('');

function wholeDistance(written: string, { word, isPart }: Entry): number {
  return (isPart ? DISTANCE.part : 0) + (accentsAgree(written, word) ? 0 : DISTANCE.otherAccents);
}

function inflections(written: string, language: Language, usual: Language): Sweep[] {
  return stemsOfWord(written, language).flatMap((stem) => {
    const own: Sweep = {
      start: `${language.code}:${stem} `,
      distanceTo: (entry) => wholeDistance(written, entry),
    };
    if (language.code === usual.code || stem.length < LEAST_STEM) return own;
    // An entry too short to show its language lies among those of the usual one.
    const isInflection = ({ word }: Entry): boolean => !usual.knows(word) && language.stemOf(word) === stem;
    const strays: Sweep = {
      start: `${usual.code}:${stem}`,
      distanceTo: (entry) => (isInflection(entry) ? wholeDistance(written, entry) : null),
    };
    return [own, strays];
  });
}

function completions(word: string, written: string, { code }: Language): Sweep {
  return {
    start: `${code}:${word.slice(0, SURE_LETTERS)}`,
    distanceTo: (entry) => (fold(entry.word).startsWith(word) ? wholeDistance(written, entry) : null),
  };
}

function numbersHolding(digits: string, { code }: Language): Sweep[] {
  return DIGITS.map((first) => ({
    start: `${code}:${first}`,
    mayMatch: (term) => term.includes(digits),
    distanceTo: () => DISTANCE.part,
  }));
}

/** In a language that joins any two words, a word may be any part of a compound. */
function compounds(word: string, written: string, { code, stemOf }: Language): Sweep {
  const stem = stemOf(written);
  const isLast = (entry: Entry): boolean =>
    entry.stem.endsWith(stem) &&
    entry.stem.length - stem.length >= LEAST_REST &&
    (stem.length >= LEAST_STEM || entry.word.endsWith(written));
  const isEarlier = (entry: Entry): boolean => {
    const at = entry.word.indexOf(written);
    if (at < 0 || entry.word.length - at - written.length < LEAST_REST) return false;
    return at === 0 ? word.length >= LEAST_STEM : at >= LEAST_REST && word.length >= LEAST_IN_MIDDLE;
  };
  return {
    start: `${code}:`,
    mayMatch: (term) => term.includes(stem),
    distanceTo(entry) {
      if (!isLast(entry) && !isEarlier(entry)) return null;
      const hasAccents = entry.word.includes(written.slice(0, stem.length));
      return DISTANCE.part + (hasAccents ? 0 : DISTANCE.otherAccents);
    },
  };
}

/** Elsewhere it must follow a word of its own: there is a cake in "cheesecake", but no king in "thinking". */
function endings(written: string, { code, knows }: Language): Sweep {
  return {
    start: `${code}:`,
    mayMatch: (term) => term.includes(written),
    distanceTo({ stem, word }) {
      const at = word.lastIndexOf(written);
      const isLast = word.length - at - written.length < LEAST_REST && stem.length - at >= LEAST_REST;
      const isCompound = at > LEAST_REST && (knows(word.slice(0, at)) || word.length >= SURELY_COMPOUND);
      return isLast && isCompound ? DISTANCE.part : null;
    },
  };
}

/** Where a word may lie among the terms of one language. */
export function sweepsFor(pattern: WordPattern, language: Language, usual: Language): Sweep[] {
  const { kind, word, written = word } = pattern;
  if (pattern.isContent && language.isStopWord(word)) return [];
  if (kind === 'stem') return inflections(written, language, pattern.only ? language : usual);
  if (kind === 'prefix') return [completions(word, written, language)];
  if (/^\d+$/.test(word)) return numbersHolding(word, language);
  return [language.joinsWords ? compounds(word, written, language) : endings(written, language)];
}

/** Where the very word lies, with any accents. */
export function sweepForExact(word: string, { code, stemOf }: Language): Sweep {
  return {
    start: `${code}:${stemOf(word)} `,
    distanceTo: (entry) => (!entry.isPart && fold(entry.word) === word ? 0 : null),
  };
}
