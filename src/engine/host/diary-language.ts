import type { Language } from '../../language/language.ts';

/** The language that entries and queries are taken to be in unless they show another. */
export async function diaryLanguage(): Promise<Language> {
  // The table of languages is kept out of the script that the first screen waits for.
  const { loadLanguage } = await import('../../language/load.ts');
  return loadLanguage('en');
}
