import { instantOf, isoOf } from '../dates/instants.ts';
import type { Draft } from '../types.ts';
import { type FieldRole, roleOfName } from './field-names.ts';
import { type Fields, fieldsOf, isFields, isYes, namesOf, placeOf, textOf, unmapped } from './values.ts';

export interface Properties {
  /** As written; empty when absent. */
  date: string;
  time: string;
  created: string;
  text: string;
  title: string;
  details: Pick<
    Draft,
    'place' | 'people' | 'author' | 'tags' | 'starred' | 'extra' | 'createdAt' | 'editedAt'
  > & {
    journal: string;
  };
}

/** Maps named values, such as front matter or a JSON row, by what their names mean. */
export function readProperties(fields: Fields, unwanted: readonly FieldRole[] = []): Properties {
  const names = new Map<FieldRole, string>();
  for (const [name, value] of Object.entries(fields)) {
    const role = roleOfName(name);
    if (role && !unwanted.includes(role) && !names.has(role) && value != null && value !== '')
      names.set(role, name);
  }
  const mapped: string[] = [];
  const take = (role: FieldRole): unknown => {
    const name = names.get(role);
    if (name === undefined) return undefined;
    mapped.push(name);
    return fields[name];
  };
  const peek = (role: FieldRole): string => textOf(fields[names.get(role) ?? '']);
  const takeLine = (role: FieldRole): string => unlinked([take(role)].flat(3).map(textOf).join(', ')).trim();

  return {
    date: takeLine('date'),
    time: takeLine('time'),
    created: peek('created'),
    text: [take('text')].flat().map(textOf).join('\n'),
    title: takeLine('title'),
    details: {
      place: readPlace(take),
      people: namesOf(take('people')).map(unlinked),
      author: takeLine('author') || null,
      tags: tagsOf(take('tags')),
      starred: isYes(take('starred')),
      journal: takeLine('journal'),
      createdAt: zonedInstant(peek('created')),
      editedAt: zonedInstant(peek('edited')),
      extra: unmapped(fields, mapped),
    },
  };
}

/** A list, or one text divided by commas, or failing those by hash signs. */
export function tagsOf(value: unknown): string[] {
  return namesOf(value)
    .flatMap((tag) => tag.split(/\s+(?=#)/))
    .map((tag) => unlinked(tag.replace(/^[#@]/, '')));
}

/** `ff8800`, `f80` and `fff`, but not `decade` or `b2b`. */
export function isColourCode(tag: string): boolean {
  if (!/^(?:[\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.test(tag)) return false;
  return tag.length === 3 ? /0|\d.?\d|(.)\1\1/.test(tag) : /\d|^(?:(.)\1)+$/.test(tag);
}

function readPlace(take: (role: FieldRole) => unknown): Draft['place'] {
  const place = take('place');
  if (isFields(place)) {
    const { name, latitude, lat, longitude, lon, lng } = fieldsOf(place);
    return placeOf(
      name ?? namesOf(Object.values(place)).join(', '),
      latitude ?? lat,
      longitude ?? lon ?? lng,
    );
  }
  const name = unlinked([place].flat(3).map(textOf).join(', '));
  const isPair = /^-?\d+\.\d+, ?-?\d+\.\d+$/.test(name);
  const [north, east] = namesOf(isPair ? name : take('coordinates'));
  return placeOf(isPair ? '' : name, north ?? take('latitude'), east ?? take('longitude'));
}

function zonedInstant(text: string): string | null {
  return /(?:Z|[+-]\d\d:?\d\d)$/.test(text) ? isoOf(instantOf(text)) : null;
}

/** Obsidian and Logseq write people and places as links to their pages. */
export function unlinked(text: string): string {
  return text.replace(/\[\[([^[\]|]*)(?:\|[^[\]]*)?\]\]/g, '$1');
}
