import type { Language } from './language.ts';
import { language as neutral } from './neutral/language.ts';
import { fold } from './words.ts';

export interface WordRules {
  /** Snowball's, which expects lower case with accents. */
  stemmer?: (word: string) => string;
  stopwords: string[];
  /** Words of that list which a diary may well be searched for. */
  butNot?: string;
  joinsWords?: boolean;
}

/** The neutral language, with the stems and stop words of one. */
export function stemmedLanguage(
  code: string,
  { stemmer = neutral.stemOf, stopwords, butNot = '', joinsWords = false }: WordRules,
): Language {
  const stopWords = new Set(stopwords.map(fold));
  for (const word of butNot.split(/\s+/)) stopWords.delete(fold(word));
  // "Qu'il" is as empty as "il".
  const isStopWord = (word: string): boolean => stopWords.has(word.slice(word.indexOf("'") + 1));
  return {
    ...neutral,
    code,
    joinsWords,
    isStopWord,
    knows: isStopWord,
    stemOf: (word) => fold(stemmer(word)) || fold(word),
  };
}
