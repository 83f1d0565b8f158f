import type { EmbeddingPack } from '../diary/encoding.ts';
import type { Span } from '../diary/memory.ts';

export interface Word extends Span {
  /** The word as the index knows it: see `fold`. */
  folded: string;
}

/** Scripts written without spaces, or with particles attached. Each character is indexed as a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰ\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}]\p{M}*)`;
const MAX_WORD_LETTERS = 64;
const WORD = new RegExp(
  [
    String.raw`[${UNSPACED}][\p{M}ﾞﾟ]*`,
    // "228,500" and "3.14" are one word each.
    String.raw`\d{1,3}(?:[.,]\d{1,3}){1,5}(?!\d)`,
    `${LETTER}{1,${MAX_WORD_LETTERS}}(?:['’](?![sS](?!${LETTER}))${LETTER}{1,${MAX_WORD_LETTERS}})?`,
    String.raw`\p{Extended_Pictographic}`,
    String.raw`\p{Regional_Indicator}{2}`,
    // Matched only to be passed over, so that "Pip's" is found by "Pip".
    `(?<=${LETTER})(['’][sS])`,
  ].join('|'),
  'gu',
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const PLAIN = /^[a-z0-9]*$/;
/** Latin, Greek and Cyrillic accents, and the vowel points that Hebrew and Arabic usually leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|[\ufe00-\ufe0f]/g;
const RESPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ı: 'i',
  ς: 'σ',
  '’': "'",
  ',': '',
};
const RESPELLED = new RegExp(`[${Object.keys(RESPELLINGS).join('')}]`, 'g');

/** Lower case, without accents, width variants or thousands separators. */
export function fold(word: string): string {
  const lower = word.toLowerCase();
  if (PLAIN.test(lower)) return lower;
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARKS, '')
    .replace(RESPELLED, (letter) => RESPELLINGS[letter] ?? letter)
    .normalize('NFC');
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const match of text.matchAll(WORD)) {
    if (match[1] !== undefined) continue;
    words.push({ folded: fold(match[0]), start: match.index, end: match.index + match[0].length });
  }
  return words;
}

/** Whether a folded word is in the letters that a pack's encoder knows. Others are matched by keyword alone. */
export function isEncodable(folded: string, pack: EmbeddingPack = 'text'): boolean {
  return pack === 'languages' || /^[a-z0-9'.]+$/.test(folded);
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}

/** The same for every way of writing one name or phrase: "St. James’s" and "st james". */
export function nameKey(name: string): string {
  return fold(name)
    .replace(/'s\b|'/g, '')
    .replace(/[\s\p{P}]+/gu, ' ')
    .trim();
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
