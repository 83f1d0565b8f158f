import { fold } from '../keywords/words.ts';

/** The same for every way of writing one name or phrase: "St. James’s" and "st james". */
export function nameKey(name: string): string {
  return fold(name)
    .replace(/'s\b|'/g, '')
    .replace(/[\s\p{P}]+/gu, ' ')
    .trim();
}
