import type { Catalogue } from '../index/catalogue.ts';
import type { Scored } from './scorer.ts';
import { TUNE } from './weights.ts';

function contentOf({ shares }: Scored): number {
  return shares.meaning + shares.near + shares.axis + shares.tokens;
}

function nearness(catalogue: Catalogue, a: number, b: number): number {
  const [from, to] = catalogue.recordAt(a).days;
  const [otherFrom, otherTo] = catalogue.recordAt(b).days;
  if (from === undefined || otherFrom === undefined || from !== to || otherFrom !== otherTo) return 0;
  const days = Math.abs(from - otherFrom);
  if (days > 3 * TUNE.stay) return 0;
  const [place] = catalogue.entryAt(a).places;
  const isOneStay = place !== undefined && place === catalogue.entryAt(b).places[0];
  return Math.exp(-days / (isOneStay ? TUNE.stay : TUNE.fade));
}

/** A holiday or an illness runs over several entries, and only some of them name it. */
export function withNearbyDays(catalogue: Catalogue, scored: Scored[], weight: number): Scored[] {
  const isEntry = ({ memory }: Scored): boolean => catalogue.recordAt(memory).kind === 'entry';
  const byContent = scored.filter(isEntry).sort((a, b) => contentOf(b) - contentOf(a));
  const ordinary = byContent[TUNE.ref];
  if (!ordinary) return scored;
  const leaders = byContent
    .slice(0, TUNE.ref)
    .map((each) => ({ ...each, lead: contentOf(each) - contentOf(ordinary) }));
  return scored.map((each) => {
    if (!isEntry(each)) return each;
    const gains = leaders.map(({ memory, lead }) =>
      memory === each.memory ? 0 : lead * nearness(catalogue, memory, each.memory),
    );
    const gain = weight * Math.max(...gains);
    return { ...each, score: each.score + gain, shares: { ...each.shares, neighbours: gain } };
  });
}
