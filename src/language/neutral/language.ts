import { NUMERIC_RULES } from '../dates/numeric-rules.ts';
import { datesBy } from '../dates/rules.ts';
import type { Language } from '../language.ts';
import { CLUE } from '../names/mentions.ts';
import { fold } from '../words.ts';

const CAPITALISED_RUN = /(?<![\p{L}\p{N}@#/])\p{Lu}[\p{L}\p{M}]+(?:[ -]\p{Lu}[\p{L}\p{M}]+)*/gu;
const NO_WORDS: ReadonlySet<string> = new Set();
const never = (): boolean => false;

/** What holds in any language: whole words, dates in figures, and the names that an entry's fields give. */
export const language: Language = {
  code: 'und',
  knows: never,
  sentenceEnd: /[.!?…؟।]{1,9}["'’”»)\]*_]{0,9}\s+|[。！？]+\s*|\n\s*/g,
  joinsWords: false,
  stemOf: fold,
  isStopWord: never,
  ...datesBy(NUMERIC_RULES, /\b\d{4}[-/.年]\d\d?[-/.月]\d\d?\b|\b\d\d?[-/.]\d\d?[-/.]\d{4}\b/g),
  mentionedBeginnings: () => [],
  readQuestion: () => null,
  readOrder: () => null,
  withoutOrder: (topic) => topic,
  spelling: null,
  names: {
    // German capitalises every noun, so a capital can repeat a known name but not vouch for a new one.
    scan: (text) =>
      Array.from(text.matchAll(CAPITALISED_RUN), ({ 0: name, index: start }) => ({
        name,
        start,
        end: start + name.length,
        clue: CLUE.opening,
      })),
    isCommonWord: never,
    isGivenName: never,
    isCountry: never,
    isWorldPlace: never,
    isNicknameOf: never,
    isGeneric: never,
    titles: NO_WORDS,
    months: NO_WORDS,
    familyWords: NO_WORDS,
    grammarWords: NO_WORDS,
    isMeantAsName: () => true,
    familyCalled: () => [],
    belongsToAnother: never,
  },
  relations: null,
  claims: null,
};
