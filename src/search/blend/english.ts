import { sumBy } from 'es-toolkit';
import type { Catalogue } from '../index/catalogue.ts';

/** The language of the text pack and of the readers. */
const ENGLISH = 'en';
/** A diary has other languages from this many entries, or this share of them. A quoted poem is not enough. */
const LEAST_ENTRIES = 5;
const LEAST_SHARE = 0.05;

export function isOtherLanguage(code: string | null): boolean {
  return code !== null && code !== ENGLISH;
}

export function isEnglishEntry(catalogue: Catalogue, memory: number): boolean {
  return !isOtherLanguage(catalogue.recordAt(memory).language);
}

/** The languages for which a diary is offered the multilingual pack, in the order given. None if it is not. */
export function languagesToOffer(counts: { code: string; memories: number }[]): string[] {
  const others = counts.filter(({ code }) => isOtherLanguage(code));
  const total = (some: typeof counts): number => sumBy(some, ({ memories }) => memories);
  const least = Math.min(LEAST_ENTRIES, LEAST_SHARE * total(counts));
  if (total(others) < least) return [];
  // The detector's odd mistakes go unnamed.
  return others.filter(({ memories }, at) => at === 0 || memories >= least).map(({ code }) => code);
}
