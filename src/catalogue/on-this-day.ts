import { memoize } from 'es-toolkit';
import { type CatalogueEntry, isKeptOut, type KeptOut } from '../diary/catalogue.ts';
import { dayNumber, dayOf, dayRangeOf, daysInMonth, type WallClock } from '../diary/when.ts';
import { type Card, groupIntoCards } from './cards.ts';

export interface Anniversary {
  card: Card;
  yearsAgo: number;
  /** How far from today the anniversary falls: 0 on the day itself. */
  daysOff: number;
}

const NEARBY_DAYS = 3;

/** 29 February is remembered on the 28th in a year that lacks it. */
function anniversaryIn(year: number, day: string): number {
  const month = Number(day.slice(5, 7));
  return dayNumber(year, month, Math.min(Number(day.slice(8, 10)), daysInMonth(year, month)));
}

function nearAnniversary(day: string, today: WallClock): Omit<Anniversary, 'card'> | null {
  const thisYear = Number(today.slice(0, 4));
  const todayNumber = dayRangeOf(today).from;
  // Around New Year the nearest anniversary may lie in the year before or after.
  for (const year of [thisYear, thisYear - 1, thisYear + 1]) {
    const daysOff = Math.abs(anniversaryIn(year, day) - todayNumber);
    const yearsAgo = year - Number(day.slice(0, 4));
    if (daysOff <= NEARBY_DAYS && yearsAgo > 0) return { yearsAgo, daysOff };
  }
  return null;
}

/**
 * The cards of this day in earlier years, newest first, or failing that those of the days around it, nearest
 * first. A chat's day is left out whole if any of its messages is kept out.
 */
export function anniversariesOf(
  entries: readonly CatalogueEntry[],
  today: WallClock,
  keptOut: KeptOut,
): Anniversary[] {
  const nearnessOn = memoize((day: string | null) => (day === null ? null : nearAnniversary(day, today)));
  const nearnessOf = ({ when }: CatalogueEntry): Omit<Anniversary, 'card'> | null => nearnessOn(dayOf(when));
  const nearby = groupIntoCards(entries.filter(nearnessOf)).flatMap((card) => {
    const near = nearnessOf(card[0]);
    return near && !card.some((entry) => isKeptOut(entry, keptOut)) ? [{ card, ...near }] : [];
  });
  const exact = nearby.filter(({ daysOff }) => daysOff === 0);
  return exact.length > 0 ? exact : nearby.sort((a, b) => a.daysOff - b.daysOff);
}
