import type { Knowledge, NameKind } from '../../diary/facts.ts';
import { nameKey } from '../words.ts';

/** Gives a name's final form under the user's edits and aliases, or null for "not a name". */
export type Renamer = (kind: NameKind, name: string) => string | null;

/** `spellingOf` gives the diary's own spelling for a key, so that an alias typed in lower case still merges. */
export function createRenamer(
  { facts, nameEdits }: Knowledge,
  spellingOf: (key: string) => string | undefined,
): Renamer {
  const aliases = new Map<string, string>();
  for (const fact of facts) {
    if (fact.kind === 'alias')
      aliases.set(nameKey(fact.phrase), spellingOf(nameKey(fact.means)) ?? fact.means);
  }
  const edits = new Map(
    nameEdits.map(({ kind, name, renamedTo }) => [`${kind} ${nameKey(name)}`, renamedTo]),
  );
  if (aliases.size + edits.size === 0) return (_kind, name) => name;

  return (kind, name) => {
    const seen = new Set<string>();
    let current = name;
    for (let key = nameKey(current); !seen.has(key); key = nameKey(current)) {
      seen.add(key);
      const edit = edits.get(`${kind} ${key}`);
      if (edit === null) return null;
      current = edit ?? aliases.get(key) ?? current;
    }
    return current;
  };
}
