import type { Catalogue } from '../index/catalogue.ts';
import { type Scored, scoredFrom } from './scorer.ts';
import type { Weights } from './weights.ts';

/** The entries above this place share their lead over it. */
const LEADERS = 20;
/** An entry's pull falls to a third in this many days; more slowly among entries of one place. */
const FADE_DAYS = 2;
const STAY_FADE_DAYS = 6;
const REACH_DAYS = 3 * STAY_FADE_DAYS;

function contentOf({ shares }: Scored): number {
  return shares.meaning + shares.near + shares.event + shares.tokens;
}

/** NaN for a memory without a day of its own. */
function dayOf(catalogue: Catalogue, memory: number): number {
  const { days } = catalogue.recordAt(memory);
  return days[0] === days[1] ? (days[0] ?? Number.NaN) : Number.NaN;
}

function nearness(catalogue: Catalogue, a: number, b: number, days: number): number {
  const place = catalogue.entryAt(a).places[0];
  const isOneStay = place !== undefined && place === catalogue.entryAt(b).places[0];
  return Math.exp(-days / (isOneStay ? STAY_FADE_DAYS : FADE_DAYS));
}

/** A holiday or an illness runs over several entries, and only some of them name it. */
export function withNearbyDays(catalogue: Catalogue, scored: Scored[], weights: Weights): Scored[] {
  const isEntry = ({ memory }: Scored): boolean => catalogue.recordAt(memory).kind === 'entry';
  const byContent = scored.filter(isEntry).sort((a, b) => contentOf(b) - contentOf(a));
  const ordinary = byContent[LEADERS];
  if (!ordinary) return scored;
  const leaders = byContent.slice(0, LEADERS).map((each) => ({
    memory: each.memory,
    day: dayOf(catalogue, each.memory),
    lead: contentOf(each) - contentOf(ordinary),
  }));
  return scored.map((each) => {
    if (!isEntry(each)) return each;
    const ownDay = dayOf(catalogue, each.memory);
    let nearbyDays = 0;
    for (const { memory, day, lead } of leaders) {
      const days = Math.abs(day - ownDay);
      if (memory !== each.memory && days <= REACH_DAYS)
        nearbyDays = Math.max(nearbyDays, lead * nearness(catalogue, memory, each.memory, days));
    }
    return nearbyDays > 0
      ? scoredFrom(each.memory, each.passage, { ...each.measures, nearbyDays }, weights)
      : each;
  });
}
