import { sumBy } from 'es-toolkit';

const NEWTON_STEPS = 12;
const SWEEPS = 200;
/** A Gaussian prior around the starting weights, in units of each signal's spread. It settles what the data cannot. */
const PRIOR = 0.003;
/** A whole Newton step overshoots where the start is far off. */
const STEP_SHARE = 0.7;

/** One query's candidates. */
export interface List {
  /** By candidate, then by signal. */
  signals: number[][];
  isRelevant: boolean[];
  /** How much this query counts. */
  share: number;
}

export function scoresOf({ signals }: Pick<List, 'signals'>, weights: number[]): number[] {
  return signals.map((values) => sumBy(values, (value, at) => value * (weights[at] as number)));
}

function softmax(scores: number[]): number[] {
  const most = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - most));
  const total = sumBy(powers, (power) => power);
  return powers.map((power) => power / total);
}

function meanUnder(chances: number[], signals: number[][]): number[] {
  return (signals[0] ?? []).map((_, at) =>
    sumBy(signals, (row, each) => (row[at] as number) * (chances[each] as number)),
  );
}

/** The slope and curvature of the cross-entropy between the scores' softmax and the relevant candidates. */
function derivatives(lists: List[], weights: number[]): { slope: number[]; curvature: number[][] } {
  const slope = weights.map(() => 0);
  const curvature = weights.map(() => weights.map(() => 0));
  for (const list of lists) {
    const { signals, isRelevant, share } = list;
    const chances = softmax(scoresOf(list, weights));
    const expected = meanUnder(chances, signals);
    const wanted = meanUnder(softmax(isRelevant.map((is) => (is ? 0 : -Infinity))), signals);
    expected.forEach((value, at) => {
      (slope[at] as number) += share * (value - (wanted[at] as number));
    });
    signals.forEach((values, each) => {
      const offsets = values.map((value, at) => value - (expected[at] as number));
      curvature.forEach((row, at) => {
        const pull = share * (chances[each] as number) * (offsets[at] as number);
        for (let other = 0; other < row.length; other++)
          (row[other] as number) += pull * (offsets[other] as number);
      });
    });
  }
  return { slope, curvature };
}

/**
 * Listwise logistic regression by Newton's method, over the weights at the places `free`. No weight changes its
 * sign: one that the data would turn round stays at 0.
 */
export function fitListwise(allLists: List[], start: number[], free: number[]): number[] {
  const lists = allLists.filter(({ isRelevant }) => isRelevant.includes(true));
  const spreads = derivatives(
    lists,
    start.map(() => 0),
  ).curvature;
  let weights = start;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const from = weights;
    const { slope, curvature } = derivatives(lists, from);
    const to = [...from];
    // The quadratic model is solved one weight at a time, which lets each stop at 0.
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const at of free) {
        const [row, own, first] = [curvature[at] as number[], to[at] as number, start[at] as number];
        const prior = PRIOR * (spreads[at]?.[at] as number) + Number.EPSILON;
        const bend = sumBy(row, (value, other) => value * ((to[other] as number) - (from[other] as number)));
        const moved =
          own - ((slope[at] as number) + bend + prior * (own - first)) / ((row[at] as number) + prior);
        to[at] = first < 0 ? Math.min(0, moved) : Math.max(0, moved);
      }
    }
    weights = from.map((weight, at) => weight + STEP_SHARE * ((to[at] as number) - weight));
  }
  return weights;
}
