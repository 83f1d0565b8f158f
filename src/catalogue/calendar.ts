import { countBy } from 'es-toolkit';
import type { CatalogueEntry } from '../diary/catalogue.ts';
import type { WallClock } from '../diary/when.ts';
import { type Card, dateOf } from './cards.ts';

/** Counts by `YYYY-MM-DD`, or by `YYYY-MM` or `YYYY` where no more is known. Undated ones are under ''. */
export type DateCounts = Record<WallClock, number>;

/** A chat's day counts once, or a single talkative chat would outshine years of entries. */
export function countByDate(cards: readonly Card[]): DateCounts {
  return countBy(cards, (card) => dateOf(card[0]));
}

function appeal(entry: CatalogueEntry): number {
  return (entry.photoCount > 0 ? 4 : 0) + (entry.starred ? 2 : 0) + (entry.kind === 'entry' ? 1 : 0);
}

/** The entry that stands for each day: one with a photo, else a starred one, else the day's first. */
export function coversByDay(entries: readonly CatalogueEntry[]): Map<WallClock, CatalogueEntry> {
  const covers = new Map<WallClock, CatalogueEntry>();
  for (const entry of entries) {
    const day = dateOf(entry);
    const cover = covers.get(day);
    if (day.length === 10 && (!cover || appeal(entry) >= appeal(cover))) covers.set(day, entry);
  }
  return covers;
}
