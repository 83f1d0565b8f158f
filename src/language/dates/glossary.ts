import { range } from 'es-toolkit';
import { listOf } from '../../base/lists.ts';
import type { Span } from '../../diary/memory.ts';
import { fold } from '../words.ts';

/**
 * A language's date words, under the English that they stand for. Forms are set apart by commas, and brackets
 * hold a choice: `letzte(|n|s)`. A form may stand under several meanings, which are tried in order. The meaning ''
 * is for words that English leaves out.
 */
export type Glosses = Record<string, string>;

export interface DateWords {
  glosses: Glosses;
  /** From one upwards. */
  counts?: string[];
  /** Forms that are other words too, and dates only with more of a date around them. */
  unsure?: string;
}

/** A stretch of text with what it may mean, which is nothing for an ordinary word. Figures mean themselves. */
export interface Glossed extends Span {
  /** Its words folded, with a space between each two. */
  key: string;
  meanings: string[];
}

export interface Glossary {
  has: (word: string) => boolean;
  isUnsure: (key: string) => boolean;
  gloss: (text: string) => Glossed[];
}

const CHARACTER = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;
const TOKEN = new RegExp(
  String.raw`\p{Nd}+(?:[-/.]\p{Nd}+)*|[${CHARACTER}]\p{M}*|(?:(?![${CHARACTER}])[\p{L}\p{M}])+`,
  'gu',
);
const CHOICE = /\(([^()]*)\)/;
const COUNTS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const DAY_MS = 86_400_000;

function tokensOf(text: string): Glossed[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index: start }) => {
    const key = fold(token);
    return { key, start, end: start + token.length, meanings: /^\d/.test(key) ? [key] : [] };
  });
}

function expanded(form: string): string[] {
  const choices = CHOICE.exec(form)?.[1]?.split('|');
  return choices?.flatMap((choice) => expanded(form.replace(CHOICE, choice))) ?? [form];
}

function keysOf(forms: string): string[] {
  const keyOf = (form: string): string =>
    tokensOf(form)
      .map(({ key }) => key)
      .join(' ');
  return forms.split(',').flatMap(expanded).map(keyOf).filter(Boolean);
}

/** The runtime knows the names of the months and the weekdays. */
function calendarGlosses(code: string): [meaning: string, forms: string][] {
  const namesOf = (options: Intl.DateTimeFormatOptions, times: number[]): [string, string][] => {
    const [english, own] = ['en', code].map(
      (locale) => new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' }),
    ) as [Intl.DateTimeFormat, Intl.DateTimeFormat];
    return times.map((time) => [english.format(time).toLowerCase(), own.format(time)]);
  };
  return [
    ...namesOf(
      { month: 'long' },
      range(12).map((month) => Date.UTC(2000, month)),
    ),
    ...namesOf(
      { weekday: 'long' },
      range(7).map((day) => day * DAY_MS),
    ),
  ];
}

export function glossaryOf(code: string, { glosses, counts = [], unsure = '' }: DateWords): Glossary {
  const meaningsByKey = new Map<string, string[]>();
  const counted = counts.map((forms, at): [string, string] => [COUNTS[at] as string, forms]);
  for (const [meaning, forms] of [...calendarGlosses(code), ...counted, ...Object.entries(glosses)])
    for (const key of keysOf(forms)) listOf(meaningsByKey, key).push(meaning);
  /** Every start of a form of several words. */
  const openings = new Set(
    [...meaningsByKey.keys()].flatMap((key) =>
      Array.from(key.matchAll(/ /g), ({ index }) => key.slice(0, index)),
    ),
  );
  const unsureKeys = new Set(keysOf(unsure));

  /** The longest form that starts at a token, and how many tokens it has. */
  function longestAt(tokens: Glossed[], first: number): [Glossed, number] {
    const token = tokens[first] as Glossed;
    let longest: [Glossed, number] = [token, 1];
    let { key } = token;
    for (let at = first; ; key += ` ${tokens[++at]?.key}`) {
      const meanings = meaningsByKey.get(key);
      if (meanings)
        longest = [{ key, meanings, start: token.start, end: (tokens[at] as Glossed).end }, at - first + 1];
      if (!openings.has(key) || at + 1 === tokens.length) return longest;
    }
  }

  return {
    has: (word) => meaningsByKey.has(word),
    isUnsure: (key) => unsureKeys.has(key),
    gloss(text) {
      const tokens = tokensOf(text);
      const glossed: Glossed[] = [];
      for (let at = 0; at < tokens.length; ) {
        const [longest, length] = longestAt(tokens, at);
        glossed.push(longest);
        at += length;
      }
      return glossed;
    },
  };
}
