import type { Knowledge, NameKind } from '../../memory/facts.ts';
import type { Span } from '../../memory/memory.ts';
import { type ClueCounts, classify } from './classify.ts';
import { CLUE, type Clue } from './clues.ts';
import { GRAMMAR_WORDS, PLACE_ENDINGS, PLACE_OPENINGS, TITLES } from './lexicon.ts';
import { type NameMention, splitMention } from './mentions.ts';
import { nameKey } from './name-key.ts';
import { createRenamer } from './renaming.ts';
import { scanNames } from './scan.ts';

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

export interface NameBook {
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

interface Usage {
  clues: ClueCounts;
  count: number;
  spelling: string;
  spellingWeight: number;
}

/** A name typed into a field is spelled as the user wants it. */
const FIELD_SPELLING_WEIGHT = 1e6;

function kindOfField(clue: Clue): NameKind | null {
  if (clue === CLUE.personField) return 'person';
  return clue === CLUE.placeField ? 'place' : null;
}

function usagesOf(tally: Iterable<readonly [NameMention, number]>): Map<string, Usage> {
  const usages = new Map<string, Usage>();
  for (const [mention, count] of tally) {
    const { clue, name } = splitMention(mention);
    const key = nameKey(name);
    if (count <= 0 || key === '') continue;
    const usage = usages.get(key) ?? { clues: {}, count: 0, spelling: name, spellingWeight: 0 };
    usages.set(key, usage);
    usage.clues[clue] = (usage.clues[clue] ?? 0) + count;
    usage.count += count;
    const weight = kindOfField(clue) ? count * FIELD_SPELLING_WEIGHT : count;
    if (weight > usage.spellingWeight || (weight === usage.spellingWeight && name < usage.spelling)) {
      Object.assign(usage, { spelling: name, spellingWeight: weight });
    }
  }
  return usages;
}

/** "Anna" in a chat is its member Anna Berg, unless there are two Annas. */
function fullNamesByFirstName(usages: Map<string, Usage>): Map<string, string | null> {
  const fullNames = new Map<string, string | null>();
  for (const [key, { clues, spelling }] of usages) {
    const [first = '', second] = key.split(' ');
    if (clues[CLUE.personField] && second) fullNames.set(first, fullNames.has(first) ? null : spelling);
  }
  return fullNames;
}

/** The whole name, and the shorter forms that someone might search for. */
function keysOf(kind: NameKind, key: string): string[] {
  const words = key.split(' ');
  const isTelling = (word: string): boolean => word.length > 1 && !TITLES.has(word) && word !== 'of';
  if (kind === 'person') return [key, words.filter(isTelling).join(' '), ...words.filter(isTelling)];
  const isGeneric = (word: string): boolean =>
    PLACE_ENDINGS.has(word) || PLACE_OPENINGS.has(word) || GRAMMAR_WORDS.has(word);
  return [key, words.filter((word) => !isGeneric(word)).join(' ')];
}

function indexByKey(names: KnownName[]): Map<string, KnownName[]> {
  const index = new Map<string, KnownName[]>();
  for (const known of names) {
    const keys = [known.name, ...known.spellings].flatMap((spelling) =>
      keysOf(known.kind, nameKey(spelling)),
    );
    for (const key of new Set(keys)) {
      if (!index.has(key)) index.set(key, []);
      index.get(key)?.push(known);
    }
  }
  index.delete('');
  return index;
}

/** `tally` says how many memories hold each mention. */
export function createNameBook(
  tally: Iterable<readonly [NameMention, number]>,
  knowledge: Knowledge,
): NameBook {
  const usages = usagesOf(tally);
  const fullNames = fullNamesByFirstName(usages);
  const rename = createRenamer(knowledge, (key) => usages.get(key)?.spelling);

  function nameOf(key: string, written: string, clue: Clue | null): Name | null {
    const usage = usages.get(key);
    const fullName =
      usage?.clues[CLUE.personField] || usage?.clues[CLUE.placeField] ? null : fullNames.get(key);
    const clues = usage?.clues ?? (clue ? { [clue]: 1 } : {});
    const kind = (clue && kindOfField(clue)) ?? (fullName ? 'person' : classify(key, clues));
    const name = kind && rename(kind, fullName ?? usage?.spelling ?? written);
    return kind && name ? { kind, name } : null;
  }

  const resolved = new Map<NameMention, Name | null>();
  function resolveOne(mention: NameMention): Name | null {
    let found = resolved.get(mention);
    if (found === undefined) {
      const { clue, name } = splitMention(mention);
      found = nameOf(nameKey(name), name, clue);
      resolved.set(mention, found);
    }
    return found;
  }

  const known = new Map<string, KnownName>();
  for (const [key, { spelling, count }] of usages) {
    const found = nameOf(key, spelling, null);
    if (!found) continue;
    const entry = known.get(found.kind + found.name) ?? { ...found, count: 0, spellings: [] };
    known.set(found.kind + found.name, entry);
    entry.count += count;
    entry.spellings.push(spelling);
  }
  const all = [...known.values()].sort((a, b) => b.count - a.count);
  const byKey = indexByKey(all);

  return {
    resolve(mentions) {
      const names = { person: [] as string[], place: [] as string[] };
      for (const mention of mentions) {
        const found = resolveOne(mention);
        if (!found || names[found.kind].includes(found.name)) continue;
        names[found.kind].push(found.name);
      }
      return { people: names.person, places: names.place };
    },
    findIn: (text) =>
      scanNames(text).flatMap(({ start, end, name, clue }) => {
        const found = nameOf(nameKey(name), name, clue);
        return found ? [{ ...found, start, end }] : [];
      }),
    lookUp: (key) => byKey.get(key) ?? [],
    keys: () => byKey.keys(),
    all: () => all,
  };
}
