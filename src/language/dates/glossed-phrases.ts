import type { Span } from '../../diary/memory.ts';
import { HOLIDAY } from '../en/dates/holidays.ts';
import { MONTH, SEASON, UNIT, WEEKDAY } from '../en/dates/vocabulary.ts';
import { isUnspaced } from '../words.ts';
import type { Days, ReadPhrase } from './days.ts';
import type { Glossed } from './glossary.ts';

export interface GlossedPhrase extends Span {
  /** Each with the one meaning that it has here. */
  parts: (Glossed & { meaning: string })[];
  english: string;
  days: Days;
}

const LONGEST_PHRASE_PARTS = 9;
const MOST_READINGS = 16;
/** Every date has one of these, which spares most runs of articles and numbers the grammar. */
const DATE_WORD = new RegExp(
  `\\d{4}|\\d[-/.]\\d|day|recently|\\b(?:${MONTH}|${SEASON}|${WEEKDAY}|${UNIT}|${HOLIDAY})s?\\b`,
);
const A_SEASON = new RegExp(`^(?:${SEASON})$`);
/** Between two words of one date. After a day's number there may be a full stop too: "3. Mai". */
const INSIDE_PHRASE = /^[ \u00a0'’‐-]?$/;
const HAN = /\p{sc=Han}/u;
const HIRAGANA = /\p{sc=Hiragana}/u;

/** The phrase in each order that English might give it. A gloss of several words has them joined by `_`. */
function inEnglishOrder(glossed: string): string[] {
  const plain = glossed
    .replace(/(?<!\S)year (\d{4})|(\d{4}) year(?!\S)/g, '$1$2')
    .replace(new RegExp(`(?<=\\b(?:${MONTH}) \\d\\d?) day\\b`), '')
    .replace(new RegExp(`\\bin (?=(?:${WEEKDAY})\\b)`), 'on ');
  const counted = plain
    .replace(/\bago (\d+_\S+|\S+ \S+)/, '$1 ago')
    .replace(/\bbefore_last (\S+)/, '$1 before_last');
  const swapped = counted.replace(/(\S+) (last|next|this|\S+_of)(?!\S)/g, '$2 $1');
  return [...new Set([counted, plain, swapped])].map((each) => each.replaceAll('_', ' '));
}

/** One meaning for each part. Only a particle may end a phrase and mean nothing. */
function readingsOf(run: Glossed[]): string[][] {
  const [first, ...rest] = run;
  if (!first) return [[]];
  const meanings = first.meanings.filter((each) => each !== '' || rest.length > 0 || isUnspaced(first.key));
  const endings = readingsOf(rest);
  return meanings.flatMap((meaning) => endings.map((ending) => [meaning, ...ending])).slice(0, MOST_READINGS);
}

function phraseOf(run: Glossed[], read: ReadPhrase): GlossedPhrase | null {
  if (!run.some(({ meanings }) => meanings.some((meaning) => DATE_WORD.test(meaning)))) return null;
  for (const meanings of readingsOf(run)) {
    const glossed = meanings.flatMap((meaning) => meaning.replaceAll(' ', '_') || []).join(' ');
    for (const english of inEnglishOrder(glossed)) {
      const days = read(english);
      if (!days) continue;
      const parts = run.map((part, at) => ({ ...part, meaning: meanings[at] as string }));
      return { start: (run[0] as Glossed).start, end: (run.at(-1) as Glossed).end, parts, english, days };
    }
  }
  return null;
}

/** Without spaces, a season's character may lie inside another word (青春, 秋葉原), and a particle may open one. */
function isInsideWord(glossed: Glossed[], at: number): boolean {
  const { key, meanings, start, end } = glossed[at] as Glossed;
  const [previous, next] = [glossed[at - 1], glossed[at + 1]];
  if (key.length > 1 || !isUnspaced(key)) return false;
  const before = previous?.end === start && previous.meanings.length === 0 ? previous.key : '';
  const after = next?.start === end && next.meanings.length === 0 ? next.key : '';
  if (meanings.includes('')) return HIRAGANA.test(key) && HIRAGANA.test(after);
  return meanings.some((meaning) => A_SEASON.test(meaning)) && HAN.test(before + after);
}

/** The longest runs of a text's date words that the English grammar can read, left to right. */
export function glossedPhrases(
  text: string,
  glossed: Glossed[],
  read: ReadPhrase,
  isMeant: (phrase: GlossedPhrase) => boolean,
): GlossedPhrase[] {
  const isDateWord = (at: number): boolean => !!glossed[at]?.meanings.length && !isInsideWord(glossed, at);
  const goesOn = (at: number): boolean => {
    const [{ key, end }, next] = [glossed[at - 1] as Glossed, glossed[at]];
    if (!isDateWord(at)) return false;
    const gap = text.slice(end, next?.start);
    return INSIDE_PHRASE.test(/^\d\d?$/.test(key) ? gap.replace(/^\./, '') : gap);
  };
  const phrases: GlossedPhrase[] = [];
  for (let start = 0; start < glossed.length; start++) {
    if (!isDateWord(start)) continue;
    let end = start + 1;
    while (end - start < LONGEST_PHRASE_PARTS && goesOn(end)) end += 1;
    for (; end > start; end--) {
      const phrase = phraseOf(glossed.slice(start, end), read);
      if (!phrase || !isMeant(phrase)) continue;
      phrases.push(phrase);
      start = end - 1;
      break;
    }
  }
  return phrases;
}
