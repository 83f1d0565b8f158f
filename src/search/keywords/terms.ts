import type { Layout } from '../index/layout.ts';
import { type Found, find, type Pattern } from './lookup.ts';
import { isStopWord } from './stop-words.ts';
import { isUnspaced, stemOf, type Word, wordsOf } from './words.ts';

/** Bounds the work for a pasted page. */
const MAX_TERMS = 48;
const MIN_PREFIX_LETTERS = 3;
const HAN = /^\p{sc=Han}/u;

/** One word of a query, or one pair of characters in a script without spaces. */
export interface Term {
  /** As typed. */
  label: string;
  pattern: Pattern;
  found: Found;
  /** How rare it is among the memories. */
  idf: number;
}

function touch(word: Word | undefined, next: Word | undefined): boolean {
  return !!word && !!next && word.end === next.start && isUnspaced(word.folded) && isUnspaced(next.folded);
}

function* patternsOf(text: string): Generator<Pick<Term, 'label' | 'pattern'>> {
  const words = wordsOf(text);
  const hasContent = words.some(({ folded }) => !isStopWord(folded));
  for (const [at, word] of words.entries()) {
    const next = words[at + 1];
    if (next && touch(word, next)) {
      yield {
        label: text.slice(word.start, next.end),
        pattern: { kind: 'phrase', words: [word.folded, next.folded] },
      };
    }
    // A Chinese character means something alone; a kana or a Thai letter inside a run does not.
    const isFragment = (touch(words[at - 1], word) || touch(word, next)) && !HAN.test(word.folded);
    if (isFragment || (hasContent && isStopWord(word.folded))) continue;
    yield { label: text.slice(word.start, word.end), pattern: { kind: 'stem', word: word.folded } };
  }
}

export function keyOf(pattern: Pattern): string {
  return pattern.kind === 'phrase' ? pattern.words.join(' ') : stemOf(pattern.word);
}

function lookUp(layout: Layout, label: string, pattern: Pattern): Term {
  const found = find(layout, pattern);
  const holders = found.memories.items.length;
  return { label, pattern, found, idf: Math.log(1 + (layout.liveCount - holders + 0.5) / (holders + 0.5)) };
}

/** A word that is still being typed, and that the diary lacks, stands for the words that begin with it. */
function completed(layout: Layout, term: Term): Term {
  const { pattern, found, label } = term;
  if (pattern.kind !== 'stem' || found.memories.items.length > 0) return term;
  return pattern.word.length < MIN_PREFIX_LETTERS
    ? term
    : lookUp(layout, label, { ...pattern, kind: 'prefix' });
}

/** The distinct terms of a topic. `typed` is the whole query, whose last word may be unfinished. */
export function termsOf(layout: Layout, topic: string, typed: string): Term[] {
  const terms = new Map<string, Term>();
  for (const { label, pattern } of patternsOf(topic)) {
    if (terms.has(keyOf(pattern))) continue;
    const term = lookUp(layout, label, pattern);
    terms.set(keyOf(pattern), typed.endsWith(label) ? completed(layout, term) : term);
    if (terms.size === MAX_TERMS) break;
  }
  return [...terms.values()];
}
