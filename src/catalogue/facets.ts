import { meanBy, uniq } from 'es-toolkit';
import type { CatalogueEntry } from '../diary/catalogue.ts';
import { tagKey, withParentTags } from '../diary/tags.ts';
import type { WallClock } from '../diary/when.ts';
import type { Language } from '../language/language.ts';
import { nameKey } from '../language/words.ts';

type Coordinates = readonly [number, number];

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
  coordinates: Coordinates | null;
  /** True if no entry has them, and they are the middle of the places that lie in it. */
  isCentre: boolean;
}

/** Each list runs from the most frequent to the least. */
export interface Facets {
  journals: Facet[];
  people: Facet[];
  places: PlaceFacet[];
  tags: Facet[];
  /** In the order of their paths, each counted with the folders in it. */
  folders: Facet[];
}

/** Takes entries newest first. */
export function tally(
  entries: readonly CatalogueEntry[],
  namesOf: (entry: CatalogueEntry) => readonly string[],
): Facet[] {
  const facets = new Map<string, Facet>();
  for (const entry of entries) {
    for (const name of namesOf(entry)) {
      const facet = facets.get(name) ?? { name, count: 0, first: entry.when, last: entry.when };
      if (facet.count++ === 0) facets.set(name, facet);
      facet.first = entry.when ?? facet.first;
    }
  }
  return [...facets.values()].sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));
}

function centreOf(points: Coordinates[]): Coordinates | null {
  const mean = (axis: 0 | 1): number => meanBy(points, (point) => point[axis]);
  return points.length > 0 ? [mean(0), mean(1)] : null;
}

function tallyPlaces(entries: readonly CatalogueEntry[], { names }: Language): PlaceFacet[] {
  const located = new Map<string, Coordinates>();
  const inside = new Map<string, Map<string, Coordinates>>();
  for (const { places, coordinates, within = [] } of entries) {
    const [name] = places;
    if (name === undefined || !coordinates) continue;
    if (!located.has(name)) located.set(name, coordinates);
    for (const wider of within) {
      const points = inside.get(wider) ?? new Map<string, Coordinates>();
      if (!points.has(name)) inside.set(wider, points.set(name, coordinates));
    }
  }
  return tally(entries, (entry) => entry.places).map((facet) => {
    const own = located.get(facet.name);
    const points = own ? undefined : inside.get(facet.name);
    // A pin for a whole country, on the one town visited there, would mislead.
    const centre = points && !names.isCountry(nameKey(facet.name)) ? centreOf([...points.values()]) : null;
    return { ...facet, coordinates: own ?? centre, isCentre: centre !== null };
  });
}

/** Each tag in its commonest spelling, counted as the filter finds it: with the tags nested in it. */
function tallyTags(entries: readonly CatalogueEntry[]): Facet[] {
  const written = ({ tags }: CatalogueEntry): string[] => tags.flatMap(withParentTags);
  const spellings = new Map(
    tally(entries, written)
      .map(({ name }) => [tagKey(name), name] as const)
      .reverse(),
  );
  return tally(entries, (entry) => uniq(written(entry).map((tag) => spellings.get(tagKey(tag)) ?? tag)));
}

function foldersOf({ folder }: CatalogueEntry): string[] {
  return folder?.split('/').map((_, at, names) => names.slice(0, at + 1).join('/')) ?? [];
}

/** Takes entries newest first. */
export function facetsOf(entries: readonly CatalogueEntry[], language: Language): Facets {
  return {
    journals: tally(entries, (entry) => [entry.journal]),
    people: tally(entries, (entry) => entry.people),
    places: tallyPlaces(entries, language),
    tags: tallyTags(entries),
    folders: tally(entries, foldersOf).sort((a, b) => `${a.name}/`.localeCompare(`${b.name}/`)),
  };
}
