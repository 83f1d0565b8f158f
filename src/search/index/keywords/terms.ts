import type { Language } from '../../../language/language.ts';
import { isUnspaced, type Word, wordsOf } from '../../../language/words.ts';
import type { Searchable } from './lookup.ts';
import { type Found, find, type Pattern, phrasePattern } from './lookup.ts';

/** Bounds the work for a pasted page. */
const MAX_TERMS = 48;
const MIN_PREFIX_LETTERS = 3;
const HAN = /^\p{sc=Han}/u;

/** One thing that a query names: a word, a pair of characters in a script without spaces, or a set of synonyms. */
export interface Term {
  /** As typed. */
  label: string;
  /** A text needs only one of them. */
  patterns: Pattern[];
  found: Found;
  /** How rare it is among the memories. */
  idf: number;
}

export interface Topic {
  text: string;
  /** Phrases of the text that mean one thing. */
  alternatives: string[][];
  /** The whole query, whose last word may be unfinished. */
  typed: string;
}

export function stemsOf(pattern: Pattern, { stemOf }: Language): string[] {
  return (pattern.kind === 'phrase' ? pattern.words : [pattern.word]).map(stemOf);
}

function touch(word: Word | undefined, next: Word | undefined): boolean {
  return !!word && !!next && word.end === next.start && isUnspaced(word.folded) && isUnspaced(next.folded);
}

function* patternsOf(text: string, { isStopWord }: Language): Generator<[label: string, pattern: Pattern]> {
  const words = wordsOf(text);
  const hasContent = words.some(({ folded }) => !isStopWord(folded));
  for (const [at, word] of words.entries()) {
    const next = words[at + 1];
    if (next && touch(word, next)) {
      yield [text.slice(word.start, next.end), { kind: 'phrase', words: [word.folded, next.folded] }];
    }
    // A Chinese character means something alone; a kana or a Thai letter inside a run does not.
    const isFragment = (touch(words[at - 1], word) || touch(word, next)) && !HAN.test(word.folded);
    if (isFragment || (hasContent && isStopWord(word.folded))) continue;
    yield [text.slice(word.start, word.end), { kind: 'stem', word: word.folded }];
  }
}

function alternativePattern(phrase: string): Pattern {
  const pattern = phrasePattern(phrase);
  return pattern.words.length === 1 ? { kind: 'stem', word: pattern.words[0] as string } : pattern;
}

function lookUp(index: Searchable, label: string, patterns: Pattern[]): Term {
  const found = find(index, ...patterns);
  const holders = found.memories.items.length;
  return {
    label,
    patterns,
    found,
    idf: Math.log(1 + (index.layout.liveCount - holders + 0.5) / (holders + 0.5)),
  };
}

/** A word that is still being typed, and that the diary lacks, stands for the words that begin with it. */
function lookUpWord(index: Searchable, label: string, pattern: Pattern, typed: string): Term {
  const term = lookUp(index, label, [pattern]);
  if (pattern.kind !== 'stem' || term.found.memories.items.length > 0) return term;
  const isUnfinished = typed.endsWith(label) && pattern.word.length >= MIN_PREFIX_LETTERS;
  return isUnfinished ? lookUp(index, label, [{ ...pattern, kind: 'prefix' }]) : term;
}

/** The distinct terms of a query's topic. */
export function termsOf(index: Searchable, { text, alternatives, typed }: Topic): Term[] {
  const terms = alternatives.map((phrases) =>
    lookUp(index, phrases[0] ?? '', phrases.map(alternativePattern)),
  );
  const seen = new Set(
    terms.flatMap(({ patterns }) => patterns.flatMap((pattern) => stemsOf(pattern, index.language))),
  );
  for (const [label, pattern] of patternsOf(text, index.language)) {
    const key = stemsOf(pattern, index.language).join(' ');
    if (terms.length >= MAX_TERMS) break;
    if (!seen.has(key)) terms.push(lookUpWord(index, label, pattern, typed));
    seen.add(key);
  }
  return terms;
}
