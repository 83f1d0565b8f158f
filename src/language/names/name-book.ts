import { memoize, once } from 'es-toolkit';
import { listOf } from '../../base/lists.ts';
import type { Knowledge, NameKind } from '../../diary/facts.ts';
import type { Span } from '../../diary/memory.ts';
import { factKey } from '../fact-keys.ts';
import type { Language, NameClues } from '../language.ts';
import { nameKey } from '../words.ts';
import { createPlaceNamer, partsOfPlace } from './addresses.ts';
import { classify } from './classify.ts';
import type { NameMention } from './mentions.ts';
import { CLUE } from './mentions.ts';
import { createRenamer } from './renaming.ts';
import { firstNamesOf, kindOfField, type MentionTally, readMention, usagesOf } from './usages.ts';

export interface Name {
  kind: NameKind;
  name: string;
}

export interface FoundName extends Name, Span {}

export interface KnownName extends Name {
  /** About how many memories mention it. */
  count: number;
  /** The ways that the diary writes it: more than one after a merge or an alias. */
  spellings: string[];
}

/** A first name that may be a person whom a field names in full. They stay two until the user joins them. */
export interface PossibleJoin {
  first: string;
  full: string;
}

export interface NameBook {
  /** The one in which it reads texts. */
  language: Language;
  /** Null if it is no name. */
  nameOf(mention: NameMention): Name | null;
  /** What a name that was once on show is called under the edits since. */
  current(kind: NameKind, name: string): string;
  /** Those that the user has neither made nor rejected. */
  possibleJoins(): PossibleJoin[];
  /** One memory's people and places. The place of its own field comes first. */
  resolve(mentions: Iterable<NameMention>): { people: string[]; places: string[] };
  /** Where a text names people and places, new ones included. */
  findIn(text: string): FoundName[];
  /** The names that a `nameKey` is the whole or a part of: "sarah" gives every Sarah. Commonest first. */
  lookUp(key: string): KnownName[];
  /** Every key that `lookUp` knows. */
  keys(): Iterable<string>;
  /** Commonest first. */
  all(): KnownName[];
}

/** The whole name, and the shorter forms that someone might search for. */
function keysOf(kind: NameKind, key: string, { isGeneric }: NameClues): string[] {
  const words = key.split(' ').filter((word) => !isGeneric(word, kind));
  if (kind === 'place') return [key, words.join(' ')];
  const telling = words.filter((word) => word.length > 1);
  return [key, telling.join(' '), ...telling];
}

function indexByKey(names: KnownName[], clues: NameClues): Map<string, KnownName[]> {
  const index = new Map<string, KnownName[]>();
  for (const known of names) {
    const keys = [known.name, ...known.spellings].flatMap((spelling) =>
      keysOf(known.kind, nameKey(spelling), clues),
    );
    for (const key of new Set(keys)) listOf(index, key).push(known);
  }
  index.delete('');
  return index;
}

export function createNameBook(tally: MentionTally, knowledge: Knowledge, language: Language): NameBook {
  const usages = usagesOf(tally);
  const rename = createRenamer(knowledge, (key) => usages.get(key)?.spelling);
  const spellingOf = (name: string): string => usages.get(nameKey(name))?.spelling ?? name;
  const addresses = [...tally.keys()]
    .filter((mention) => mention.startsWith(CLUE.placeField))
    .map(readMention);
  const namePlace = createPlaceNamer(addresses, rename);

  function read(mention: NameMention): (Name & { spelling: string }) | null {
    const { clue, name: written, within } = readMention(mention);
    const key = nameKey(written);
    const usage = usages.get(key);
    const spelling = usage?.spelling ?? written;
    const kind = kindOfField(clue) ?? classify(key, usage?.clues ?? { [clue]: 1 }, language.names);
    if (!kind || key === '') return null;
    const name = kind === 'place' ? namePlace({ name: spelling, within }) : rename(kind, spelling);
    return name ? { kind, name, spelling } : null;
  }

  const nameOf = memoize(read);

  const known = new Map<string, KnownName>();
  for (const [mention, count] of tally) {
    const found = nameOf(mention);
    if (!found) continue;
    const { kind, name, spelling } = found;
    const entry = known.get(kind + name) ?? { kind, name, count: 0, spellings: [] };
    known.set(kind + name, entry);
    entry.count += count;
    if (!entry.spellings.includes(spelling)) entry.spellings.push(spelling);
  }
  const all = [...known.values()].sort((a, b) => b.count - a.count);
  const byKey = indexByKey(all, language.names);

  const possibleJoins = once(() =>
    [...firstNamesOf(usages)].flatMap(([first, written]) => {
      const full = rename('person', written);
      if (!full || full === first || !known.has(`person${first}`)) return [];
      const isRejected = [written, full].some((means) =>
        knowledge.keptApart?.includes(factKey({ kind: 'alias', phrase: first, means })),
      );
      return isRejected ? [] : [{ first, full }];
    }),
  );

  return {
    language,
    nameOf,
    possibleJoins,
    current(kind, name) {
      if (known.has(kind + name)) return name;
      const [first = name, ...within] = kind === 'place' ? partsOfPlace(name) : [];
      const spelling = spellingOf(first);
      return (kind === 'place' ? namePlace({ name: spelling, within }) : rename(kind, spelling)) ?? name;
    },
    resolve(mentions) {
      const names = { person: [] as string[], place: [] as string[] };
      for (const mention of mentions) {
        const found = nameOf(mention);
        if (!found || names[found.kind].includes(found.name)) continue;
        names[found.kind].push(found.name);
      }
      return { people: names.person, places: names.place };
    },
    findIn: (text) =>
      language.names.scan(text).flatMap(({ start, end, name, clue }) => {
        const found = nameOf(clue + name);
        return found ? [{ kind: found.kind, name: found.name, start, end }] : [];
      }),
    lookUp: (key) => byKey.get(key) ?? [],
    keys: () => byKey.keys(),
    all: () => all,
  };
}
