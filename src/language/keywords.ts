import { fold, isUnspaced, type Word, wordsOf } from './words.ts';

/** A word with the other forms under which it is found. All of them are in lower case and keep their accents. */
export interface Keyword extends Word {
  written: string;
  /** Other ways to write the same: "xray" for either half of "x-ray", "zaehler", "ombrello" for "l'ombrello". */
  spellings: readonly string[];
  /** Words inside it: "calendars" in "refreshCalendars", or a noun without the "and the" that Arabic attaches. */
  parts: readonly string[];
}

const NONE: readonly string[] = [];
const ORDINARY = /^[A-Z]?[a-z]*$/;
const SIGNS = /\+\+|#(?![\p{L}\p{N}])/uy;
const SPELT_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };
/** "L'ombrello", "dell'albergo", "O'Brien". No English contraction has so long a second half. */
const ELIDED = /^\p{L}{1,7}'(\p{L}{3,})$/u;
/** Turkish sets a name's endings off: "İstanbul'da". */
const SUFFIXED_NAME = /^(\p{Lu}[\p{L}\p{M}]{3,})['’](?!(?:t|d|ll|ve|re)$)\p{Ll}+$/u;
/** "228.500" and "06.12.34.56.78", but not "3.14" or "1.5.13". */
const DOTTED_NUMBER = /^\d{1,3}(?:\.\d{3})+$|^\d\d(?:\.\d\d){3,}$/;
const ARTICLE = /^(?:[وف]?(?:[بك]?ال|لل)(?=.{2})|ה(?=.{3}))/u;
/** A letter for "and", "in", "to" or "like" in Arabic or Hebrew. Many words begin with one of their own. */
const ATTACHED_LETTER = /^[وفبلكובלמשכה](?=.{3})/u;
const MOST_ATTACHED_LETTERS = 3;
const HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/u;
const LEAST_PART_LETTERS = 3;
const HYPHEN = /^[-‐‑]$/;
const NUMBER = /^\d+$/;
const BETWEEN_DIGITS = /^(?:[-‐‑/.\p{Zs}]|\)\p{Zs}?|\p{Zs}\()$/u;
const MOST_JOINED = 8;
/** Fewer are a time or a score. */
export const LEAST_NUMBER_DIGITS = 5;

function writtenOf(typed: string): string {
  return typed.normalize('NFKC').toLowerCase().replace('’', "'").replaceAll(',', '');
}

/** "refreshCalendars" as its two words, and "covid19" too. Any other word alone. */
export function humpsOf(typed: string): string[] {
  return typed.split(HUMP).map(writtenOf);
}

function spellingsOf(typed: string, written: string, folded: string): string[] {
  const elided = ELIDED.exec(written)?.[1];
  const name = SUFFIXED_NAME.exec(typed)?.[1];
  const spellings = [
    (elided ?? written).replace(/[äöüøå]/g, (letter) => SPELT_OUT[letter] ?? letter),
    elided,
    elided && written.replace("'", ''),
    name && writtenOf(name),
    DOTTED_NUMBER.test(written) && written.replaceAll('.', ''),
    ARTICLE.test(folded) && folded.replace(ARTICLE, ''),
  ];
  return [...new Set(spellings)].filter((each): each is string => !!each && each !== written);
}

function partsOf(typed: string, folded: string): string[] {
  const humps = humpsOf(typed);
  const parts = humps.length > 1 ? humps.filter(({ length }) => length >= LEAST_PART_LETTERS) : [];
  for (let rest = folded; ATTACHED_LETTER.test(rest) && parts.length < MOST_ATTACHED_LETTERS; ) {
    rest = rest.slice(1);
    parts.push(rest);
  }
  return parts;
}

function keywordOf(text: string, { folded, start, end }: Word): Keyword {
  const typed = text.slice(start, end);
  SIGNS.lastIndex = end;
  const signs = text[end] === '+' || text[end] === '#' ? SIGNS.exec(text)?.[0] : undefined;
  if (signs && /^[a-z]+$/.test(folded)) {
    // C++ is not C, but Notepad++ is a notepad.
    const [whole, parts] = [folded + signs, folded.length > 1 ? [folded] : NONE];
    return { folded: whole, start, end: end + signs.length, written: whole, spellings: NONE, parts };
  }
  if (ORDINARY.test(typed) || isUnspaced(folded))
    return { folded, start, end, written: folded, spellings: NONE, parts: NONE };
  const written = writtenOf(typed);
  const spellings = spellingsOf(typed, written, folded);
  return { folded, start, end, written, spellings, parts: partsOf(typed, folded) };
}

function areJoined(text: string, word: Keyword, next: Keyword | undefined): boolean {
  if (!next || next.start - word.end > 2) return false;
  const gap = text.slice(word.end, next.start);
  if (NUMBER.test(word.folded) && NUMBER.test(next.folded)) return BETWEEN_DIGITS.test(gap);
  return HYPHEN.test(gap) && !isUnspaced(word.folded);
}

/** A text's words as `wordsOf` finds them, each with its other forms. The rules hold in any language. */
export function keywordsOf(text: string): Keyword[] {
  const words = wordsOf(text).map((word) => keywordOf(text, word));
  let first = 0;
  words.forEach((word, at) => {
    if (at - first < MOST_JOINED - 1 && areJoined(text, word, words[at + 1])) return;
    if (at > first) {
      const run = words.slice(first, at + 1);
      const joined = run.map(({ written }) => written).join('');
      if (!NUMBER.test(joined) || joined.length >= LEAST_NUMBER_DIGITS)
        for (const each of run) each.spellings = [...each.spellings, joined];
    }
    first = at + 1;
  });
  return words;
}

/** Whether two inflections of a word have the same accents, as far as they have the same letters. */
export function accentsAgree(one: string, other: string): boolean {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at += 1;
  return at === one.length || at === other.length || fold(one.charAt(at)) !== fold(other.charAt(at));
}
