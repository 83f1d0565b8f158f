import { dayText } from '../diary/when.ts';
import type { Proposal, Spot } from './evidence.ts';
import { fill, HOME, LEAST_SHARE_OF_RUN, type Run, runsAt, stopsByPlace, TRIP } from './runs.ts';
import type { Survey } from './survey.ts';

/** A place that the writer keeps coming back to is not a trip. */
const MOST_TRIPS_TO_A_PLACE = 4;

/** "Alfama, Lisbon, Portugal" makes three runs of one trip. The narrowest that covers most of it is kept. */
function withoutRepeats(runs: Run[]): Run[] {
  const overlap = (a: Run, b: Run): boolean => a.from <= b.to && b.from <= a.to;
  const depth = ({ place, stops }: Run): number => stops[0]?.places.indexOf(place) ?? 0;
  const covers = (run: Run, other: Run): boolean =>
    run.stops.length >= other.stops.length * LEAST_SHARE_OF_RUN;
  const full = runs.filter((run) => runs.every((other) => !overlap(run, other) || covers(run, other)));
  return full.filter((run) => !full.some((other) => overlap(run, other) && depth(other) < depth(run)));
}

function proposalOf(phrase: string, { place, stops, from, to }: Run): Proposal<Spot> {
  return {
    fact: { kind: 'period', phrase, from: dayText(from), to: dayText(to) },
    reason: `A run of ${stops.length} entries was written in ${place}.`,
    citations: [stops[0], stops.at(-1)].flatMap((stop) => (stop ? [stop.citation] : [])),
  };
}

/** Runs of entries in one place: a few days make a trip, and months a home. */
export function likelyPeriods({ stops }: Survey): Proposal<Spot>[] {
  const fills = (run: Run): boolean => fill(run.stops, stops, (day) => day >= run.from && day <= run.to);
  const isHome = (run: Run): boolean =>
    run.to - run.from >= HOME.leastDays && run.stops.length >= HOME.leastEntries && fills(run);
  const isTrip = (run: Run): boolean =>
    run.to - run.from >= TRIP.leastDays && run.to - run.from <= TRIP.longestDays && fills(run);

  const homes: Run[] = [];
  const trips: Run[] = [];
  const revisited = new Set<string>();
  for (const [place, there] of stopsByPlace(stops)) {
    const stays = runsAt(place, there, HOME.longestGapDays).filter(isHome);
    // Where the writer has always lived is no period of their life.
    if (there.length < stops.length * 0.9 && stays.length === 1) homes.push(...stays);
    const visits = runsAt(place, there, TRIP.longestGapDays);
    if (visits.length > 1) revisited.add(place);
    if (stays.length === 0 && visits.length <= MOST_TRIPS_TO_A_PLACE) trips.push(...visits.filter(isTrip));
  }

  const tripPhrase = ({ place, from }: Run): string =>
    revisited.has(place) ? `the ${dayText(from).slice(0, 4)} ${place} trip` : `the ${place} trip`;
  return [
    ...withoutRepeats(homes).map((run) => proposalOf(`when I lived in ${run.place}`, run)),
    ...withoutRepeats(trips).map((run) => proposalOf(tripPhrase(run), run)),
  ];
}
