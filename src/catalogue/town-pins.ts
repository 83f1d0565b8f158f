import { geoDistance } from 'd3-geo';
import { sumBy } from 'es-toolkit';
import { listOf } from '../base/lists.ts';
import type { CatalogueEntry } from '../diary/catalogue.ts';
import type { Language } from '../language/language.ts';
import { partsOfPlace } from '../language/names/addresses.ts';
import { nameKey } from '../language/words.ts';
import type { PlaceFacet } from './facets.ts';
import { type Gazetteer, type Town, townKey } from './gazetteer.ts';

type Coordinates = Town['coordinates'];

/** Where a place is taken to be, from its name alone. It is for the map, and never for an entry. */
export interface TownPin extends Pick<Town, 'country' | 'coordinates'> {
  name: string;
}

/** A place whose position is known, with the number of its entries. */
interface Anchor {
  name: string;
  count: number;
  coordinates: Coordinates;
}

/** A place without coordinates, and the towns that it may be. */
interface Sought {
  name: string;
  count: number;
  /** The largest first. */
  towns: Town[];
  /** The wider places of its address, apart from the country. */
  within: string[];
  hasCountry: boolean;
  /** The first place of each entry that names it, which may be itself. */
  namedFrom: ReadonlySet<string>;
  /** It is also a region or an everyday word: Surrey, Reading. */
  hasOtherSense: boolean;
}

const EARTH_RADIUS_KM = 6371;
/** A town this many times the size of every namesake is the one that people mean. */
const DOMINANCE = 8;
/** A name that only one entry has may be a person's or a shop's, so its town must be larger. */
const KNOWN_POPULATION = { once: 100_000, often: 25_000 };
/** A village near home makes no one doubt what Paris is. */
const METROPOLIS = { population: 1_000_000, leastRival: 10_000 };
const LEAST_POPULATION_WITH_OTHER_SENSE = 50_000;
/** A town is on home ground if this share of the diary's located entries lie this close. */
const HOME = { share: 0.15, km: 250 };
const OUTING_KM = 60;
const ADDRESS_KM = 25;

const OTHER_COUNTRY_NAMES: Record<string, string[]> = {
  GB: ['uk', 'britain', 'great britain', 'england', 'scotland', 'wales', 'northern ireland'],
  US: ['usa', 'united states of america'],
  NL: ['holland'],
};
const countryNames = new Intl.DisplayNames('en', { type: 'region' });

function isIn({ country }: Town, part: string): boolean {
  const names = [nameKey(countryNames.of(country) ?? ''), ...(OTHER_COUNTRY_NAMES[country] ?? [])];
  return names.includes(nameKey(part));
}

function isWithinKm(km: number, a: Coordinates, b: Coordinates): boolean {
  return geoDistance([a[1], a[0]], [b[1], b[0]]) * EARTH_RADIUS_KM <= km;
}

function isAtHome({ coordinates }: Pick<Town, 'coordinates'>, anchors: Anchor[]): boolean {
  const near = anchors.filter((anchor) => isWithinKm(HOME.km, anchor.coordinates, coordinates));
  const entriesOf = (some: Anchor[]): number => sumBy(some, ({ count }) => count);
  return near.length > 0 && entriesOf(near) >= HOME.share * entriesOf(anchors);
}

function isFamiliar(town: Town, anchors: Anchor[]): boolean {
  const isOuting = anchors.some(({ coordinates }) => isWithinKm(OUTING_KM, coordinates, town.coordinates));
  return isOuting || isAtHome(town, anchors);
}

function dominantOf([first, second]: Town[]): Town | undefined {
  return first && first.population >= DOMINANCE * (second?.population ?? 0) ? first : undefined;
}

/** The town that the name would mean to anyone. */
function wellKnown({ towns, count, hasOtherSense }: Sought): Town | undefined {
  const town = dominantOf(towns);
  return town && !hasOtherSense && town.population >= KNOWN_POPULATION[count > 1 ? 'often' : 'once']
    ? town
    : undefined;
}

/** The town that the name means in this diary, given its other places. */
function choose(sought: Sought, anchors: Anchor[]): Town | undefined {
  const { towns, within, hasCountry, hasOtherSense } = sought;
  const wider = anchors.find(({ name }) => name === within[0]);
  if (wider)
    return dominantOf(towns.filter((town) => isWithinKm(ADDRESS_KM, town.coordinates, wider.coordinates)));
  // "Portland, Maine" says which one it is, in a way that the gazetteer cannot check.
  if (within.length > 0 && towns.length > 1) return undefined;
  if (hasCountry && towns.length === 1 && !hasOtherSense) return towns[0];
  const known = wellKnown(sought);
  const familiar = towns.filter((town) => isFamiliar(town, anchors));
  if (known) {
    if (familiar.includes(known)) return known;
    // To someone in Lincolnshire, Boston may be either.
    const least = known.population >= METROPOLIS.population ? METROPOLIS.leastRival : 0;
    const hasRival = familiar.some((town) => town.population >= least && isAtHome(town, anchors));
    // What is named only on a trip may be a district of the town visited, which no list of towns has.
    const isTrip = (from: string): boolean =>
      anchors.some((anchor) => anchor.name === from && !isAtHome(anchor, anchors));
    return hasRival || [...sought.namedFrom].every(isTrip) ? undefined : known;
  }
  const town = dominantOf(familiar);
  return town && (!hasOtherSense || town.population >= LEAST_POPULATION_WITH_OTHER_SENSE) ? town : undefined;
}

/** The fullest address that the diary gives each place, without the place itself. */
function addressesOf(entries: readonly CatalogueEntry[]): Map<string, readonly string[]> {
  const addresses = new Map<string, readonly string[]>();
  for (const { places, within = [] } of entries) {
    [...places.slice(0, 1), ...within].forEach((name, at) => {
      if (within.length - at > (addresses.get(name)?.length ?? 0)) addresses.set(name, within.slice(at));
    });
  }
  return addresses;
}

function firstPlacesOf(entries: readonly CatalogueEntry[]): Map<string, string[]> {
  const firstPlaces = new Map<string, string[]>();
  for (const { places } of entries) {
    for (const name of places) listOf(firstPlaces, name).push(places[0] ?? name);
  }
  return firstPlaces;
}

/** What to look a place up by. */
export const keyOfPlace = ({ name }: PlaceFacet): string => townKey(partsOfPlace(name)[0] ?? '');

/** Pins for the places that have no coordinates and can be only one town. A wrong pin is worse than none. */
export function townPinsOf(
  entries: readonly CatalogueEntry[],
  places: readonly PlaceFacet[],
  gazetteer: Gazetteer,
  { names }: Language,
): TownPin[] {
  const addresses = addressesOf(entries);
  const firstPlaces = firstPlacesOf(entries);
  const isCountry = (name: string): boolean => names.isCountry(nameKey(name));
  const located = places.flatMap(({ name, count, coordinates }) =>
    coordinates ? { name, count, coordinates } : [],
  );
  const sought = places.flatMap((place): Sought | [] => {
    const { name, count, coordinates } = place;
    const key = keyOfPlace(place);
    const found = gazetteer.get(key);
    if (coordinates || !found || isCountry(name)) return [];
    const address = addresses.get(name) ?? partsOfPlace(name).slice(1);
    const country = address.findLast(isCountry);
    return {
      name,
      count,
      towns: found.towns.filter((town) => country === undefined || isIn(town, country)),
      within: address.filter((part) => !isCountry(part)),
      hasCountry: country !== undefined,
      namedFrom: new Set(firstPlaces.get(name)),
      hasOtherSense: found.isRegion || names.isCommonWord(key),
    };
  });
  // The most written about come first, and say where the diary is at home before the others are judged.
  const guessed: Anchor[] = [];
  for (const each of sought.filter(({ within }) => within.length === 0)) {
    const town = wellKnown(each);
    if (town && town === choose(each, [...located, ...guessed])) {
      guessed.push({ name: each.name, count: each.count, coordinates: town.coordinates });
    }
  }
  const pins: TownPin[] = [];
  const settled: Anchor[] = [];
  // The wider places of an address come first, so that the narrower ones can be checked against them.
  for (const each of sought.sort((a, b) => a.within.length - b.within.length)) {
    const others = guessed.filter(({ name }) => name !== each.name);
    const wider = settled.filter(({ name }) => name === each.within[0]);
    const town = choose(each, [...wider, ...located, ...others]);
    if (!town) continue;
    pins.push({ name: each.name, country: town.country, coordinates: town.coordinates });
    settled.push({ name: each.name, count: 0, coordinates: town.coordinates });
  }
  return pins;
}
