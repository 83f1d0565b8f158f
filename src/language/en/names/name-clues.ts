import type { NameClues } from '../../language.ts';
import * as inQueries from './in-queries.ts';
import * as lexicon from './lexicon.ts';
import { isNicknameOf } from './nicknames.ts';
import { scanNames } from './scan.ts';

export const nameClues: NameClues = {
  ...inQueries,
  scan: scanNames,
  isCommonWord: lexicon.isCommonWord,
  isGivenName: lexicon.isGivenName,
  isCountry: lexicon.isCountry,
  isWorldPlace: lexicon.isWorldPlace,
  isNicknameOf,
  isGeneric: (key, kind) =>
    kind === 'person'
      ? lexicon.TITLES.has(key) || key === 'of'
      : lexicon.PLACE_ENDINGS.has(key) || lexicon.PLACE_OPENINGS.has(key) || lexicon.GRAMMAR_WORDS.has(key),
  titles: lexicon.TITLES,
  months: lexicon.MONTH_WORDS,
  familyWords: lexicon.FAMILY_WORDS,
  grammarWords: lexicon.GRAMMAR_WORDS,
};
