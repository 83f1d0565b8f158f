import { listOf } from '../base/lists.ts';
import type { Note } from '../diary/note.ts';

/** As much of a note as following links takes. */
export interface Linking extends Pick<Note, 'path' | 'aliases' | 'links'> {
  id: string;
  blockIds: string[];
  /** Its place among the notes of its file. */
  sequence: number;
}

const EXTENSION = /\.[a-z\d]{1,10}$/i;

const keyOf = (name: string): string => name.normalize().toLowerCase();
const stemOf = ({ path }: Linking): string => keyOf(path).replace(EXTENSION, '');
const lastPartOf = (name: string): string => name.slice(name.lastIndexOf('/') + 1);
const rootOf = ({ path }: Linking): string => path.slice(0, path.indexOf('/'));

function namesOf(note: Linking): string[] {
  return [
    lastPartOf(stemOf(note)),
    ...note.aliases.map(keyOf),
    ...note.blockIds.map((id) => keyOf(`^${id}`)),
  ];
}

function beside(from: Linking, name: string): string {
  const parts = stemOf(from).split('/').slice(0, -1);
  for (const part of name.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** Follows links as Obsidian does: from the note's own folder, else by the end of a path, else by an alias. */
export class NoteLinks {
  readonly #notes: Linking[];
  readonly #byName = new Map<string, Linking[]>();

  constructor(notes: Linking[]) {
    this.#notes = notes;
    for (const note of notes)
      for (const name of new Set(namesOf(note))) listOf(this.#byName, name).push(note);
  }

  /** A link never leads into another linked folder, where the same name means something else. */
  follow(from: Linking, link: string): Linking | undefined {
    const name = keyOf(link);
    const ending = `/${name.replace(/^(?:\.{0,2}\/)+/, '')}`;
    const distanceOf = (note: Linking): number => {
      if (stemOf(note) === beside(from, name)) return 0;
      if (stemOf(note).endsWith(ending)) return 1;
      return namesOf(note).includes(name) ? 2 : Number.POSITIVE_INFINITY;
    };
    return [name, lastPartOf(name)]
      .flatMap((key) => this.#byName.get(key) ?? [])
      .filter((note) => rootOf(note) === rootOf(from) && Number.isFinite(distanceOf(note)))
      .sort(
        (a, b) =>
          distanceOf(a) - distanceOf(b) ||
          a.path.length - b.path.length ||
          a.path.localeCompare(b.path) ||
          a.sequence - b.sequence,
      )[0];
  }

  /** The other notes that link to one, by path, each with the name that it uses. */
  backlinksOf(target: Linking): { from: Linking; link: string }[] {
    const names = new Set(namesOf(target));
    const leadsThere = (from: Linking, link: string): boolean =>
      (names.has(keyOf(link)) || names.has(lastPartOf(keyOf(link)))) && this.follow(from, link) === target;
    return this.#notes
      .flatMap((from) => {
        const link = from === target ? undefined : from.links.find((each) => leadsThere(from, each));
        return link === undefined ? [] : { from, link };
      })
      .sort((a, b) => a.from.path.localeCompare(b.from.path) || a.from.sequence - b.from.sequence);
  }
}
