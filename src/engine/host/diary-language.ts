import type { Language } from '../../language/language.ts';
import { loadLanguage } from '../../language/load.ts';

/** The language in which entries and queries are read. */
export function diaryLanguage(): Promise<Language> {
  return loadLanguage('en');
}
