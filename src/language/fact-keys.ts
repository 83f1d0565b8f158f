import type { Fact } from '../diary/facts.ts';
import { nameKey } from './words.ts';

/** The same for "my brother", "Brother" and "the brother". */
export function phraseKey(phrase: string): string {
  return nameKey(phrase).replace(/^(?:my|our|the)(?: |$)/, '');
}

export const LONGEST_PHRASE_WORDS = 10;

export function meaningOf(fact: Fact): string {
  return fact.kind === 'period' ? `${fact.from} to ${fact.to}` : fact.means;
}

/** The same for two facts that say the same. */
export function factKey(fact: Fact): string {
  return `${phraseKey(fact.phrase)}=${phraseKey(meaningOf(fact))}`;
}

/** Follows "my best friend" to "Pip" and on to "Philippa". */
export function finalMeaning(means: string, facts: readonly Fact[]): string {
  const seen = new Set<string>();
  let current = means;
  for (let key = phraseKey(current); !seen.has(key); key = phraseKey(current)) {
    seen.add(key);
    const next = facts.find(({ kind, phrase }) => kind !== 'period' && phraseKey(phrase) === key);
    if (next && next.kind !== 'period') current = next.means;
  }
  return current;
}

/** The facts whose phrase was typed. "My sister" and "my sisters" find each other. */
export function factsFor(typed: string, facts: readonly Fact[]): Fact[] {
  const key = phraseKey(typed);
  const called = (wanted: string): Fact[] => facts.filter(({ phrase }) => phraseKey(phrase) === wanted);
  if (key === '') return [];
  const otherNumber = called(key.endsWith('s') ? key.slice(0, -1) : `${key}s`);
  return [...called(key), ...otherNumber.filter(({ kind }) => kind === 'relation')];
}
