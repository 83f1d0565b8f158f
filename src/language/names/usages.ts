import type { NameKind } from '../../diary/facts.ts';
import { nameKey } from '../words.ts';
import { partsOfPlace } from './addresses.ts';
import type { ClueCounts } from './classify.ts';
import type { Clue } from './mentions.ts';
import { CLUE, type NameMention, splitMention } from './mentions.ts';

/** How many memories hold each mention. */
export type MentionTally = ReadonlyMap<NameMention, number>;

/** All that the diary does with one name. */
export interface Usage {
  clues: ClueCounts;
  spelling: string;
  spellingWeight: number;
}

/** A name typed into a field is spelled as the user wants it. */
const FIELD_SPELLING_WEIGHT = 1e6;

export function kindOfField(clue: Clue): NameKind | null {
  if (clue === CLUE.personField) return 'person';
  return clue === CLUE.placeField ? 'place' : null;
}

/** `within` is the rest of a place's address. */
export function readMention(mention: NameMention): { clue: Clue; name: string; within: string[] } {
  const { clue, name: whole } = splitMention(mention);
  const [name = whole, ...within] = clue === CLUE.placeField ? partsOfPlace(whole) : [];
  return { clue, name, within };
}

/** By `nameKey`. */
export function usagesOf(tally: MentionTally): Map<string, Usage> {
  const usages = new Map<string, Usage>();
  for (const [mention, count] of tally) {
    const { clue, name } = readMention(mention);
    const key = nameKey(name);
    if (key === '') continue;
    const usage = usages.get(key) ?? { clues: {}, spelling: name, spellingWeight: 0 };
    usages.set(key, usage);
    usage.clues[clue] = (usage.clues[clue] ?? 0) + count;
    const weight = kindOfField(clue) ? count * FIELD_SPELLING_WEIGHT : count;
    if (weight > usage.spellingWeight || (weight === usage.spellingWeight && name < usage.spelling)) {
      Object.assign(usage, { spelling: name, spellingWeight: weight });
    }
  }
  return usages;
}

/** Each first name that only the text uses, with the one full name in a field that begins with it. */
export function* firstNamesOf(usages: Map<string, Usage>): Generator<[first: string, full: string]> {
  const fullNames = new Map<string, string | null>();
  for (const [key, { clues, spelling }] of usages) {
    const [first = '', second] = key.split(' ');
    if (clues[CLUE.personField] && second) fullNames.set(first, fullNames.has(first) ? null : spelling);
  }
  for (const [key, full] of fullNames) {
    const first = usages.get(key);
    if (full && first && !first.clues[CLUE.personField]) yield [first.spelling, full];
  }
}
