import type { Memory, Place, Span } from '../../diary/memory.ts';
import type { Language } from '../language.ts';
import { partsOfPlace } from './addresses.ts';

/** What the surroundings of a capitalised word say about it. The letters are stored in the index. */
export const CLUE = {
  personField: 'P',
  placeField: 'L',
  /** "Dr Rahman", "Mum". */
  titled: 'T',
  /** "Roundhay Park". */
  landmark: 'G',
  /** "with Priya", "at April's". */
  person: 'p',
  /** "in Leeds". */
  place: 'l',
  /** "open the file in Finder", which is no place. */
  program: 'x',
  /** "to Tangier", which could as well be "to Priya". */
  toward: 'w',
  /** "Priya's". */
  owner: 's',
  /** "the Fiesta". */
  thing: 't',
  /** A capital inside a sentence, and no more. */
  capital: 'c',
  /** "Owen says", at the start of a sentence, where a capital proves nothing. */
  subject: 'v',
  opening: 'o',
} as const;
export type Clue = (typeof CLUE)[keyof typeof CLUE];

export interface NameCandidate extends Span {
  name: string;
  clue: Clue;
}

/** A name with the clue that came with it. Opaque, and few enough to keep in a table of strings. */
export type NameMention = string;

export function splitMention(mention: NameMention): { clue: Clue; name: string } {
  return { clue: mention[0] as Clue, name: mention.slice(1) };
}

/**
 * The whole address, then that of each wider place in it. A place known only by its coordinates is called by
 * them, to the kilometre, until the user renames it.
 */
function namesOfPlace(place: Place | null): string[] {
  const parts = partsOfPlace(place?.name ?? '');
  const { latitude, longitude } = place ?? {};
  if (parts.length > 0 || latitude === undefined || longitude === undefined)
    return parts.map((_, at) => parts.slice(at).join(', '));
  const degrees = (value: number, sides: string): string =>
    `${Math.abs(value).toFixed(2)}°${sides[value < 0 ? 1 : 0]}`;
  return [`${degrees(latitude, 'NS')} ${degrees(longitude, 'EW')}`];
}

/** A note without its code, and with each link as its words, so that "with [Ana](Ana.md)" reads "with Ana". */
function proseOf(markdown: string): string {
  return markdown
    .replace(/```[\s\S]*?```|~~~[\s\S]*?~~~|`[^`\n]+`/g, (code) => `\`${code.length}\``)
    .replace(/!?\[([^[\]\n]*)\]\([^()\s]*\)/g, '$1');
}

/** The distinct mentions in a memory's fields and text. A `NameBook` decides which are names. */
export function mentionsOf(
  memory: Pick<Memory, 'text' | 'title' | 'author' | 'people' | 'place' | 'note'>,
  { names }: Language,
): NameMention[] {
  const people = [...(memory.author ? [memory.author] : []), ...memory.people];
  // Titles Often Capitalise Every Word, so they can repeat a known name but not vouch for a new one.
  const inTitle = names.scan(memory.title ?? '').map(({ name }) => CLUE.opening + name);
  return [
    ...new Set([
      ...namesOfPlace(memory.place).map((name) => CLUE.placeField + name),
      ...people.map((name) => CLUE.personField + name.trim()),
      ...names.scan(memory.note ? proseOf(memory.text) : memory.text).map(({ clue, name }) => clue + name),
      ...inTitle,
    ]),
  ];
}
