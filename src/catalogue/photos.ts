import type { CatalogueEntry } from '../diary/catalogue.ts';
import type { WallClock } from '../diary/when.ts';
import { monthOf } from './cards.ts';

export interface PhotoMonth {
  /** As in `CardSection`. */
  month: WallClock | null;
  count: number;
}

/** One photo: its entry, and which of that entry's photos it is. */
export interface PhotoPlace {
  entry: CatalogueEntry;
  index: number;
}

/** Takes entries that have photos, newest first. */
export function photoMonthsOf(entries: readonly CatalogueEntry[]): PhotoMonth[] {
  const counts = new Map<WallClock | null, number>();
  for (const entry of entries)
    counts.set(monthOf(entry), (counts.get(monthOf(entry)) ?? 0) + entry.photoCount);
  return Array.from(counts, ([month, count]) => ({ month, count }));
}

/** Of all the entries' photos in a row, those from `start` up to `end`, which is left out. */
export function photosBetween(entries: readonly CatalogueEntry[], start: number, end: number): PhotoPlace[] {
  const found: PhotoPlace[] = [];
  let passed = 0;
  for (const entry of entries) {
    const last = Math.min(entry.photoCount, end - passed);
    for (let index = Math.max(0, start - passed); index < last; index++) found.push({ entry, index });
    passed += entry.photoCount;
    if (passed >= end) break;
  }
  return found;
}
