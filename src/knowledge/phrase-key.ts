import { nameKey } from '../search/names/name-key.ts';

/** The same for "my brother", "Brother" and "the brother". */
export function phraseKey(phrase: string): string {
  return nameKey(phrase).replace(/^(?:my|our|the)(?: |$)/, '');
}

export const LONGEST_PHRASE_WORDS = 10;
