import { listOf } from '../../base/lists.ts';
import { nameKey } from '../words.ts';
import type { Renamer } from './renaming.ts';

/** A place and the wider ones that it lies in, nearest first. */
export interface Address {
  name: string;
  within: string[];
}

/** One of the places that share a name: the fullest way that the diary gives of where it lies. */
interface Site {
  within: string[];
  keys: Set<string>;
}

/** What the last part of an address also says, so that "Leeds, UK" and "Leeds, England" agree. */
const IMPLIED = new Map<string, readonly string[]>([
  ...['uk', 'gb', 'united kingdom', 'great britain'].map((key) => [key, ['uk']] as const),
  ...['england', 'scotland', 'wales', 'northern ireland'].map((key) => [key, [key, 'uk']] as const),
  ...['us', 'usa', 'united states', 'united states of america'].map((key) => [key, ['us']] as const),
]);

/** "Roundhay Park, Leeds" is in both places. A house number or a postcode is neither. */
export function partsOfPlace(name: string): string[] {
  const parts = name.split(/[,，、]/).map((part) => part.trim());
  return parts.filter((part) => /\p{L}/u.test(part));
}

/** Without postcodes: "1010 Vienna" is Vienna. */
function keysOf(within: string[]): Set<string> {
  const keys = within.map((part) => nameKey(part.replace(/\S*\d\S*/g, ''))).filter(Boolean);
  return new Set(keys.flatMap((key) => IMPLIED.get(key) ?? key));
}

function holdsAll(site: Site, keys: Set<string>): boolean {
  for (const key of keys) if (!site.keys.has(key)) return false;
  return true;
}

/** An address that only leaves out parts of a fuller one is the same site. */
function sitesOf(tails: string[][]): Site[] {
  const fullestFirst = tails
    .map((within) => ({ within, keys: keysOf(within) }))
    .sort((a, b) => b.keys.size - a.keys.size || (a.within.join() < b.within.join() ? -1 : 1));
  const sites: Site[] = [];
  for (const each of fullestFirst) if (!sites.some((site) => holdsAll(site, each.keys))) sites.push(each);
  return sites;
}

/** As little of a site's address as tells it from the others. */
function tellingPart(site: Site, sites: Site[]): string[] {
  const length = site.within.findIndex((_, at) => {
    const keys = keysOf(site.within.slice(0, at + 1));
    return sites.every((other) => other === site || !holdsAll(other, keys));
  });
  return site.within.slice(0, length + 1);
}

/**
 * Names a place by its first part, and by more of its address where the diary has two of that name:
 * "Café Central, Vienna". The result is under the user's edits, and null for "not a name".
 */
export function createPlaceNamer(all: Address[], rename: Renamer): (address: Address) => string | null {
  const tailsByKey = new Map<string, string[][]>();
  for (const { name, within } of all) listOf(tailsByKey, nameKey(name)).push(within);
  const sitesByKey = new Map([...tailsByKey].map(([key, tails]) => [key, sitesOf(tails)]));

  return ({ name, within }) => {
    const sites = sitesByKey.get(nameKey(name)) ?? [];
    const keys = keysOf(within);
    const [site, rival] = sites.filter((each) => holdsAll(each, keys));
    const isOneSite = site !== undefined && rival === undefined;
    const fullest = isOneSite ? site.within : within;
    // An edit made under a longer name holds after the namesake has gone, or another has come.
    for (let length = fullest.length; length > 0; length--) {
      const longer = [name, ...fullest.slice(0, length)].join(', ');
      const renamed = rename('place', longer);
      if (renamed !== longer) return renamed;
    }
    const short = rename('place', name);
    if (short === null || sites.length < 2 || within.length === 0) return short;
    // Merging the bare name into one of the sites must not take the others along.
    const first = partsOfPlace(short).length > 1 ? name : short;
    return rename('place', [first, ...(isOneSite ? tellingPart(site, sites) : within)].join(', '));
  };
}
