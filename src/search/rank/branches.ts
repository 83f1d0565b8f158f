import { mean, sumBy } from 'es-toolkit';
import { AXES, type Axis } from '../../diary/encoding.ts';
import type { Evidence } from './second-pass.ts';

/** A few candidates say little about a branch's spread, so this many with the frozen cosine's are added. */
const PRIOR_COUNT = 4;

type Measure = (evidence: Evidence) => number;

export type BranchMeasures = Record<Axis, number>;

/** Those of a passage whose row was not read: it neither gains nor loses. */
export const USUAL_BRANCHES: BranchMeasures = { time: 0, place: 0, person: 0, event: 0 };

/**
 * Each branch's cosine in deviations from the candidates' mean, since no two branches have one scale. Every query
 * tells of an event. The other three count as far as the gate says that the query names them.
 */
export function branchMeasures(
  candidates: Evidence[],
  gate: Float32Array,
  frozenDeviation: number,
): (evidence: Evidence) => BranchMeasures {
  const [time, place, person, event] = AXES.map((axis, at) => {
    const cosines = candidates.map(({ branchCosines }) => branchCosines[at] as number);
    const centre = mean(cosines);
    const squares = sumBy(cosines, (cosine) => (cosine - centre) ** 2) + PRIOR_COUNT * frozenDeviation ** 2;
    const share = axis === 'event' ? 1 : (gate[at] as number);
    const factor = share / Math.sqrt(squares / (cosines.length + PRIOR_COUNT));
    return ({ branchCosines }: Evidence) => factor * ((branchCosines[at] as number) - centre);
  }) as [Measure, Measure, Measure, Measure];
  return (read) => ({ time: time(read), place: place(read), person: person(read), event: event(read) });
}
