import type { CatalogueEntry } from '../diary/catalogue.ts';
import type { NameKind } from '../diary/facts.ts';
import type { WallClock } from '../diary/when.ts';
import { type Facet, tally } from './facets.ts';

export interface Mention {
  id: string;
  when: WallClock;
}

/** How many mentions fall in some whole months or years, both ends included. */
export interface MentionPeriod {
  from: WallClock;
  to: WallClock;
  count: number;
}

export interface Mentions {
  count: number;
  first: Mention | null;
  last: Mention | null;
  /** Oldest first and without gaps, across the whole diary, so that an arrival or an absence shows. */
  overTime: MentionPeriod[];
  people: Facet[];
  places: Facet[];
}

const MAX_PERIODS = 60;
const MAX_COMPANIONS = 12;
const PERIOD_LENGTHS_MONTHS = [1, 3, 6, 12, 24, 60, 120, 600, 2400];

export function namesIn(entry: CatalogueEntry, kind: NameKind): readonly string[] {
  return kind === 'person' ? entry.people : entry.places;
}

/** A diary's writer is in every entry, and would head every list. */
function companyIn({ people, kind, author }: CatalogueEntry): readonly string[] {
  return kind === 'entry' ? people.filter((name) => name !== author) : people;
}

/** Months since the year 0. A bare year counts as its January. */
function monthNumber(when: WallClock): number {
  return Number(when.slice(0, 4)) * 12 + Number(when.slice(5, 7) || 1) - 1;
}

function monthText(month: number): WallClock {
  const year = String(Math.floor(month / 12)).padStart(4, '0');
  return `${year}-${String((month % 12) + 1).padStart(2, '0')}`;
}

function datesOf(entries: readonly CatalogueEntry[]): Mention[] {
  return entries.flatMap(({ id, when }) => (when === null ? [] : [{ id, when }]));
}

function spread(mentions: Mention[], oldest: WallClock, newest: WallClock): MentionPeriod[] {
  const [start, end] = [monthNumber(oldest), monthNumber(newest)];
  const periodCount = (months: number): number => Math.floor(end / months) - Math.floor(start / months) + 1;
  const length = PERIOD_LENGTHS_MONTHS.find((months) => periodCount(months) <= MAX_PERIODS) ?? end + 1;
  const offset = Math.floor(start / length);
  const label = (month: number): WallClock => monthText(month).slice(0, length >= 12 ? 4 : 7);
  const periods = Array.from({ length: periodCount(length) }, (_, index) => {
    const month = (offset + index) * length;
    return { from: label(month), to: label(month + length - 1), count: 0 };
  });
  for (const { when } of mentions) {
    const period = periods[Math.floor(monthNumber(when) / length) - offset];
    if (period) period.count += 1;
  }
  return periods;
}

/** Takes the whole diary, newest first. */
export function mentionsOf(entries: readonly CatalogueEntry[], kind: NameKind, name: string): Mentions {
  const own = entries.filter((entry) => namesIn(entry, kind).includes(name));
  const dated = datesOf(own);
  const newest = entries[0]?.when;
  const oldest = entries.findLast((entry) => entry.when !== null)?.when;
  const companions = (otherKind: NameKind): Facet[] =>
    tally(own, (entry) => (otherKind === 'person' ? companyIn(entry) : entry.places))
      .filter((facet) => otherKind !== kind || facet.name !== name)
      .slice(0, MAX_COMPANIONS);
  return {
    count: own.length,
    first: dated.at(-1) ?? null,
    last: dated[0] ?? null,
    overTime: oldest && newest && dated.length > 0 ? spread(dated, oldest, newest) : [],
    people: companions('person'),
    places: companions('place'),
  };
}
