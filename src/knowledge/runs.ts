import { listOf } from '../base/lists.ts';
import type { Stop } from './survey.ts';

/** Entries written one after another in one place. */
export interface Run {
  place: string;
  stops: Stop[];
  from: number;
  to: number;
}

export const TRIP = { longestGapDays: 4, longestDays: 45, leastDays: 2 };
export const HOME = { longestGapDays: 90, leastDays: 120, leastEntries: 8 };
/** Of the entries with a place in those days. The rest are outings. */
export const LEAST_SHARE_OF_RUN = 0.6;

export function runsAt(place: string, stops: Stop[], longestGapDays: number): Run[] {
  const runs: Run[] = [];
  for (const stop of stops) {
    const last = runs.at(-1);
    if (last && stop.day - last.to <= longestGapDays) {
      last.stops.push(stop);
      last.to = stop.day;
    } else runs.push({ place, stops: [stop], from: stop.day, to: stop.day });
  }
  return runs;
}

export function stopsByPlace(stops: Stop[]): Map<string, Stop[]> {
  const byPlace = new Map<string, Stop[]>();
  for (const stop of stops) for (const place of stop.places) listOf(byPlace, place).push(stop);
  return byPlace;
}

/** Whether `some` are most of the stops made in those days. */
export function fill(some: Stop[], all: Stop[], isInDays: (day: number) => boolean): boolean {
  return some.length >= LEAST_SHARE_OF_RUN * all.filter(({ day }) => isInDays(day)).length;
}
