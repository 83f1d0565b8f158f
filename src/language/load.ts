import type { Language } from './language.ts';

/** By ISO 639 code. Each is a script of its own, fetched when first asked for. */
const LANGUAGES = new Map<string, () => Promise<{ language: Language }>>([
  ['en', () => import('./en/language.ts')],
]);

/** Takes a tag such as "en" or "en-GB". A language without a folder gets the neutral one. */
export async function loadLanguage(tag: string): Promise<Language> {
  const [code = ''] = tag.toLowerCase().split('-');
  return (await (LANGUAGES.get(code)?.() ?? import('./neutral/language.ts'))).language;
}
