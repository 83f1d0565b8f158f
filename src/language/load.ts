import { DiaryError } from '../base/errors.ts';
import type { Language } from './language.ts';

/** By ISO 639 code. Each is a script of its own, fetched when first asked for. */
const LANGUAGES = new Map<string, () => Promise<{ language: Language }>>([
  ['ar', () => import('./ar/language.ts')],
  ['bg', () => import('./bg/language.ts')],
  ['da', () => import('./da/language.ts')],
  ['de', () => import('./de/language.ts')],
  ['el', () => import('./el/language.ts')],
  ['en', () => import('./en/language.ts')],
  ['es', () => import('./es/language.ts')],
  ['fi', () => import('./fi/language.ts')],
  ['fr', () => import('./fr/language.ts')],
  ['hu', () => import('./hu/language.ts')],
  ['it', () => import('./it/language.ts')],
  ['ja', () => import('./ja/language.ts')],
  ['nl', () => import('./nl/language.ts')],
  ['no', () => import('./no/language.ts')],
  ['pt', () => import('./pt/language.ts')],
  ['ro', () => import('./ro/language.ts')],
  ['ru', () => import('./ru/language.ts')],
  ['sv', () => import('./sv/language.ts')],
  ['tr', () => import('./tr/language.ts')],
  ['uk', () => import('./uk/language.ts')],
  ['zh', () => import('./zh/language.ts')],
]);

/** Takes a tag such as "en" or "en-GB". A language without a folder gets the neutral one. */
export async function loadLanguage(tag: string): Promise<Language> {
  const [code = ''] = tag.toLowerCase().split('-');
  const { language } = await (LANGUAGES.get(code)?.() ?? import('./neutral/language.ts')).catch((cause) => {
    // Any other error while an index opens would have it taken for damaged, and its vectors thrown away.
    const message = 'The rules for one of the diary’s languages could not be loaded. Reload the page.';
    throw new DiaryError('model-unavailable', message, { cause });
  });
  return language.code === code ? language : { ...language, code };
}
