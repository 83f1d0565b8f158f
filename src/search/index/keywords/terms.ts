import { type Keyword, keywordsOf } from '../../../language/keywords.ts';
import type { Language } from '../../../language/language.ts';
import { isUnspaced, type Word } from '../../../language/words.ts';
import { type Found, find, type Pattern, phrasePattern, type Searchable } from './lookup.ts';
import { knownHalves, patternsOfWord, standInsFor, wordPattern } from './word-patterns.ts';

/** Bounds the work for a pasted page. */
const MAX_TERMS = 48;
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
  /** The query's own, which says what its stop words are. */
  language: Language;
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

/** A word of the topic, or two characters that touch. */
interface Piece {
  label: string;
  pattern: Pattern;
  word?: Keyword;
  /** What the word makes with those beside it. */
  pairs?: string[];
}

function* piecesOf({ text, language: { isStopWord } }: Topic): Generator<Piece> {
  const words = keywordsOf(text);
  const hasContent = words.some(({ folded }) => !isStopWord(folded));
  const pairOf = (first?: Keyword, second?: Keyword): string[] => {
    if (!first || !second || text.slice(first.end, second.start) !== ' ') return [];
    const pair = first.written + second.written;
    return isStopWord(first.folded) || isStopWord(second.folded) || isUnspaced(pair) ? [] : [pair];
  };
  for (const [at, word] of words.entries()) {
    const [previous, next] = [words[at - 1], words[at + 1]];
    if (next && touch(word, next)) {
      const pattern: Pattern = { kind: 'phrase', words: [word.folded, next.folded] };
      yield { label: text.slice(word.start, next.end), pattern };
    }
    // A Chinese character means something alone; a kana or a Thai letter inside a run does not.
    const isFragment = (touch(previous, word) || touch(word, next)) && !HAN.test(word.folded);
    if (isFragment || (hasContent && isStopWord(word.folded))) continue;
    const pairs = [...pairOf(previous, word), ...pairOf(word, next)];
    yield { label: text.slice(word.start, word.end), pattern: wordPattern(word.written), word, pairs };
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

const isFound = ({ found }: Term): boolean => found.memories.items.length > 0;

/** The word in any of its forms. Only if the diary has none of those, what else it may stand for. */
function lookUpWord(index: Searchable, piece: Piece, topic: Topic, isAlone: boolean): Term[] {
  const { label, pattern, word, pairs = [] } = piece;
  if (!word) return [lookUp(index, label, [pattern])];
  // Ben and Mia are stop words in Dutch and Italian.
  const isContent = !topic.language.isStopWord(word.folded) && !/^\p{Lu}/u.test(label);
  const term = lookUp(index, label, patternsOfWord(index, word, { typed: label, pairs, isContent }));
  if (isFound(term)) return [term];

  const standIns = standInsFor(index, word.written, topic.typed.endsWith(label));
  // Going through every word of the diary is worth it only where nothing else can be found.
  if (isAlone && /^\p{L}{4,}$/u.test(label)) standIns.push(wordPattern(word.written, 'inside'));
  const other = isAlone || standIns.length > 0 ? lookUp(index, label, [pattern, ...standIns]) : term;
  if (isFound(other)) return [other];
  const halves = knownHalves(index, label);
  return [term, ...halves.map((half) => lookUp(index, half, [wordPattern(half.toLowerCase())]))];
}

/** The distinct terms of a query's topic. */
export function termsOf(index: Searchable, topic: Topic): Term[] {
  const terms = topic.alternatives.map((phrases) =>
    lookUp(index, phrases[0] ?? '', phrases.map(alternativePattern)),
  );
  const seen = new Set(
    terms.flatMap(({ patterns }) => patterns.flatMap((pattern) => stemsOf(pattern, topic.language))),
  );
  const pieces = [...piecesOf(topic)];
  for (const piece of pieces) {
    const key = stemsOf(piece.pattern, topic.language).join(' ');
    if (terms.length >= MAX_TERMS) break;
    if (!seen.has(key)) terms.push(...lookUpWord(index, piece, topic, pieces.length === 1));
    seen.add(key);
  }
  return terms;
}
