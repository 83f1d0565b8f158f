import { nameKey } from '../language/words.ts';

export interface Town {
  /** ISO 3166, in two letters. */
  country: string;
  /** Latitude and longitude, to about a kilometre. */
  coordinates: readonly [number, number];
  population: number;
}

/** All that goes by one name. */
export interface Namesakes {
  /** The largest first. */
  towns: Town[];
  /** True if a county, state or province has the name, and none of the towns is in it. */
  isRegion: boolean;
}

/** By `townKey`. */
export type Gazetteer = ReadonlyMap<string, Namesakes>;

const PER_DEGREE = 100;

export function townKey(name: string): string {
  return nameKey(name).replace(/\bsaint\b/g, 'st');
}

/** A line a name: its key, a mark for a region, and its towns, with tabs between. */
export function writeGazetteer(gazetteer: Gazetteer): string {
  const written = ({ country, coordinates, population }: Town): string =>
    [country, ...coordinates.map((degrees) => Math.round(degrees * PER_DEGREE)), population].join(' ');
  return Array.from(gazetteer, ([key, { towns, isRegion }]) =>
    [key, isRegion ? 'R' : '', ...towns.map(written)].join('\t'),
  ).join('\n');
}

/** Keeps only the names asked for, since the whole would take megabytes as objects. */
export function readGazetteer(text: string, keys: ReadonlySet<string>): Gazetteer {
  const found = new Map<string, Namesakes>();
  for (const line of text.split('\n')) {
    if (!keys.has(line.slice(0, line.indexOf('\t')))) continue;
    const [key = '', mark, ...written] = line.split('\t');
    const towns = written.map((each): Town => {
      const [country = '', latitude, longitude, population] = each.split(' ');
      const coordinates = [Number(latitude) / PER_DEGREE, Number(longitude) / PER_DEGREE] as const;
      return { country, coordinates, population: Number(population) };
    });
    found.set(key, { towns, isRegion: mark === 'R' });
  }
  return found;
}
