import type { Glance } from './glance.ts';
import type { Memory } from './memory.ts';
import { tagKey, withParentTags } from './tags.ts';
import type { WallClock } from './when.ts';

/** What is known of a memory without loading its text: enough to sort, filter and count. */
export interface CatalogueEntry
  extends Pick<Memory, 'id' | 'when' | 'sequence' | 'journal' | 'kind' | 'author' | 'starred'>,
    Glance {
  /** From the memory's fields and its text, under the names that the user's edits and facts give them. */
  people: readonly string[];
  places: readonly string[];
  tags: readonly string[];
  /** Latitude and longitude of `places[0]`. */
  coordinates: readonly [number, number] | null;
  /** The wider places of its address: "Vienna" for "Café Central, Vienna". */
  within?: readonly string[];
  /** A note's folder, from the linked one down. */
  folder?: string;
  /** For an undated note, the day of its file. */
  fileDay?: WallClock;
}

/** Set by hand, and so strict. Every field given must hold. */
export interface Filters {
  journal?: string;
  person?: string;
  place?: string;
  tag?: string;
  /** With the folders in it. */
  folder?: string;
  starred?: boolean;
  withPhotos?: boolean;
  /** Both ends are included, each at its own precision: `to: '2021'` runs to the end of that year. */
  from?: WallClock;
  to?: WallClock;
}

/** Whether a moment overlaps a period whose ends may be open. An undated memory lies in no period. */
export function isWithin(when: WallClock | null, from?: WallClock, to?: WallClock): boolean {
  if (from === undefined && to === undefined) return true;
  if (when === null) return false;
  if (from !== undefined && when < from.slice(0, when.length)) return false;
  return to === undefined || when.slice(0, to.length) <= to;
}

function hasTag({ tags }: CatalogueEntry, wanted: string): boolean {
  return tags.some((tag) => withParentTags(tagKey(tag)).includes(tagKey(wanted)));
}

export function matchesFilters(entry: CatalogueEntry, filters: Filters): boolean {
  if (filters.journal !== undefined && entry.journal !== filters.journal) return false;
  if (filters.person !== undefined && !entry.people.includes(filters.person)) return false;
  if (filters.place !== undefined && !entry.places.includes(filters.place)) return false;
  if (filters.tag !== undefined && !hasTag(entry, filters.tag)) return false;
  if (filters.folder !== undefined && !`${entry.folder ?? ''}/`.startsWith(`${filters.folder}/`))
    return false;
  if (filters.starred && !entry.starred) return false;
  if (filters.withPhotos && entry.photoCount === 0) return false;
  return isWithin(entry.when, filters.from, filters.to);
}

/** What the user has asked never to be shown unasked. A search still finds it. */
export interface KeptOut {
  entries: string[];
  people: string[];
  periods: { from: WallClock; to: WallClock }[];
}

export function isKeptOut(entry: CatalogueEntry, keptOut: KeptOut): boolean {
  return (
    keptOut.entries.includes(entry.id) ||
    keptOut.people.some((person) => entry.people.includes(person)) ||
    keptOut.periods.some(({ from, to }) => isWithin(entry.when, from, to))
  );
}
