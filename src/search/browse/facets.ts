import type { CatalogueEntry } from '../../memory/catalogue.ts';
import type { WallClock } from '../../memory/when.ts';

/** A journal, person, place or tag, with how often and when it occurs. */
export interface Facet {
  name: string;
  count: number;
  /** Null if it occurs in undated entries only. */
  first: WallClock | null;
  last: WallClock | null;
}

export interface PlaceFacet extends Facet {
  /** Latitude and longitude, from the newest entry that has them. */
  coordinates: readonly [number, number] | null;
}

/** Each list runs from the most frequent to the least. */
export interface Facets {
  journals: Facet[];
  people: Facet[];
  places: PlaceFacet[];
  tags: Facet[];
}

/** Takes entries newest first. */
export function tally(
  entries: readonly CatalogueEntry[],
  namesOf: (entry: CatalogueEntry) => readonly string[],
): Facet[] {
  const facets = new Map<string, Facet>();
  for (const entry of entries) {
    for (const name of namesOf(entry)) {
      const facet = facets.get(name);
      if (facet) {
        facet.count += 1;
        facet.first = entry.when ?? facet.first;
      } else {
        facets.set(name, { name, count: 1, first: entry.when, last: entry.when });
      }
    }
  }
  return [...facets.values()].sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));
}

function tallyPlaces(entries: readonly CatalogueEntry[]): PlaceFacet[] {
  const located = new Map<string, readonly [number, number]>();
  for (const { places, coordinates } of entries) {
    const [name] = places;
    if (name !== undefined && coordinates && !located.has(name)) located.set(name, coordinates);
  }
  return tally(entries, (entry) => entry.places).map((facet) => ({
    ...facet,
    coordinates: located.get(facet.name) ?? null,
  }));
}

/** Takes entries newest first. */
export function facetsOf(entries: readonly CatalogueEntry[]): Facets {
  return {
    journals: tally(entries, (entry) => [entry.journal]),
    people: tally(entries, (entry) => entry.people),
    places: tallyPlaces(entries),
    tags: tally(entries, (entry) => entry.tags),
  };
}
