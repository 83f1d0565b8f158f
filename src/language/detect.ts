import { maxBy, sumBy } from 'es-toolkit';
import type { Language } from './language.ts';
import { loadLanguage } from './load.ts';
import { fold, isUnspaced } from './words.ts';

/** ISO 639's code for a text in a script that the detector does not know. */
const UNDETERMINED = 'und';
const SAMPLE_CHARACTERS = 300;
/** In a short text the detector confuses these with their smaller neighbours. */
const WIDESPREAD = ['de', 'es', 'fr', 'it', 'nl', 'pt', 'ru', 'ar'];
/** Of a text's letters, in words that a language knows. */
const PLAINLY_KNOWN_SHARE = 0.7;
/** One strange word is a name, a dish or a slip. */
const LEAST_STRANGE_WORDS = 2;
const SURELY_STRANGE_WORDS = 4;
const LEAST_STRANGE_SHARE = 0.35;
/** From this length on, a word of the usual language is seldom another's by chance. */
const TELLING_LETTERS = 4;
/** In the detector's scores, which run from 0 to 1: how far another language must be ahead of the usual one. */
const LEAST_LEAD = 0.1;
/** How far a language that is not expected must be ahead of one that is. */
const UNEXPECTED_LEAD = 0.04;
/** A Chinese character says about as much as three letters. */
const UNSPACED_LETTERS = 3;

/** Code, addresses, tags and anything with a digit in it. */
const NOT_PROSE = /```[^]*?(?:```|$)|`[^`\n]*`|(?<!\S)\S*?(?:[a-z][/@_=]|[a-z]\.[a-z]{2})\S*|[#@][\w-]+/g;
const WORD = /(?<opening>(?:^|[.!?\n])[^\p{L}.!?\n]*)?(?<word>\p{L}[\p{L}\p{M}]*)(?:['’]\p{L}+)?/gu;
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]{2}|\p{sc=Han}\p{sc=Hiragana}/u;
const ONLY_HAN = /^\p{sc=Han}+$/u;
const LATIN = /^\p{sc=Latin}/u;

export interface Clue {
  word: string;
  folded: string;
  /** Capitalised inside a sentence, as a name is. */
  mayBeName: boolean;
}

/** The words of a text that may show its language. */
export function cluesIn(text: string): Clue[] {
  return Array.from(
    text.replace(NOT_PROSE, ' ').matchAll(WORD),
    ({ groups: { opening, word = '' } = {} }) => ({
      word,
      folded: fold(word),
      mayBeName: opening === undefined && /^\p{Lu}/u.test(word),
    }),
  );
}

/** Those in another script than Latin, if they are most of the text. */
function inOtherScript(clues: Clue[]): Clue[] {
  const others = clues.filter(({ word }) => !LATIN.test(word));
  const lengthOf = ({ word }: Clue): number => word.length * (isUnspaced(word) ? UNSPACED_LETTERS : 1);
  return others.length > 0 && sumBy(others, lengthOf) * 2 > sumBy(clues, lengthOf) ? others : [];
}

/** The detector is a megabyte of script, so it is loaded only for a text that needs it. */
async function detected(clues: Clue[]): Promise<{ best: string; scoreOf: (code: string) => number }> {
  const { eld } = await import('eld/extrasmall');
  const result = eld.detect(clues.map(({ word }) => word).join(' '));
  const scores = result.getScores();
  return { best: result.language, scoreOf: (code) => scores[code] ?? 0 };
}

/** Which of some languages a few words look most like. Null if they look like none. */
export async function likeliestOf(clues: Clue[], codes: string[]): Promise<string | null> {
  const { scoreOf } = await detected(clues);
  const best = maxBy(codes, scoreOf);
  return best !== undefined && scoreOf(best) > 0 ? best : null;
}

/** The words that the usual language lacks, if they are too many for the text to be taken for it unseen. */
async function strangeWords(clues: Clue[], usual: Language): Promise<Clue[]> {
  const plain = clues.filter(({ mayBeName }) => !mayBeName);
  const unknown = plain.filter(({ folded }) => !usual.knows(folded));
  if (unknown.length < Math.max(LEAST_STRANGE_WORDS, LEAST_STRANGE_SHARE * plain.length)) return [];
  const words = await usual.spelling?.loadWords();
  // Short words are in every language's list by chance: "de", "la", "en".
  const isListed = ({ word }: Clue): boolean => word.length > 2 && words?.has(word.toLowerCase()) === true;
  const strange = unknown.filter((clue) => !isListed(clue));
  const usualWords = plain.filter((clue) => clue.word.length >= TELLING_LETTERS && !strange.includes(clue));
  return strange.length - usualWords.length >= LEAST_STRANGE_WORDS ? strange : [];
}

/** The language of some words, where it is plainly another than the usual one. Close calls go to an expected one. */
export async function otherLanguageOf(
  clues: Clue[],
  usual: Language,
  expected: readonly string[] = WIDESPREAD,
): Promise<string | null> {
  const others = inOtherScript(clues);
  const letters = others.map(({ word }) => word).join('');
  if (KANA.test(letters)) return 'ja';
  // A few Chinese characters may as well be Japanese.
  if (ONLY_HAN.test(letters)) return expected.find((code) => code === 'zh' || code === 'ja') ?? 'zh';
  const strange = others.length > 0 ? others : await strangeWords(clues, usual);
  if (strange.length === 0) return null;
  const { best, scoreOf } = await detected(others.length > 0 ? others : clues);
  const isNear = (code: string): boolean => scoreOf(code) > Math.max(0, scoreOf(best) - UNEXPECTED_LEAD);
  const code = maxBy(expected.filter(isNear), scoreOf) ?? best;
  if (others.length > 0) return code || UNDETERMINED;

  const lead = scoreOf(code) - scoreOf(usual.code);
  if (lead <= 0) return null;
  const { knows } = await loadLanguage(code);
  const signs = [
    lead >= LEAST_LEAD && (expected.includes(code) || strange.length >= SURELY_STRANGE_WORDS),
    strange.some(({ folded }) => knows(folded)),
    strange.some(({ word, folded }) => word.toLowerCase() !== folded),
    (expected.includes(code) ? clues : strange).length >= SURELY_STRANGE_WORDS,
  ];
  // Any one of these is also true of a dish, a drug or two slips of the finger.
  return signs.filter(Boolean).length >= 2 ? code : null;
}

/** Spares nearly every entry of most diaries the rest. */
function isPlainly({ knows }: Language, text: string): boolean {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const known = sumBy(words, (word) => (knows(word) ? word.length : 0));
  return known >= PLAINLY_KNOWN_SHARE * sumBy(words, ({ length }) => length);
}

/** The ISO 639 code of a text's language. One too short to tell is taken to be in the usual one. */
export async function languageOf(text: string, usual: Language): Promise<string> {
  // The middle too, since an entry may open with a template's headings or a quotation.
  const middle = Math.max(SAMPLE_CHARACTERS, (text.length - SAMPLE_CHARACTERS) >> 1);
  const sample = text.slice(0, SAMPLE_CHARACTERS) + text.slice(middle, middle + SAMPLE_CHARACTERS);
  if (isPlainly(usual, sample)) return usual.code;
  return (await otherLanguageOf(cluesIn(sample), usual)) ?? usual.code;
}
