import type { Fact } from '../diary/facts.ts';
import { phraseKey } from './phrase-key.ts';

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
