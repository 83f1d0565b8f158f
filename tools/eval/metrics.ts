const RESAMPLES = 2000;
const SEED = 1;

/** The share of the relevant memories that were ranked. */
export function recall(ranked: string[], relevant: string[]): number {
  const wanted = new Set(relevant);
  return ranked.filter((id) => wanted.has(id)).length / wanted.size;
}

export function reciprocalRank(ranked: string[], relevant: string[]): number {
  const at = ranked.findIndex((id) => relevant.includes(id));
  return at < 0 ? 0 : 1 / (at + 1);
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Park and Miller's generator, so that the same run prints the same intervals. */
function seededRandom(): () => number {
  const modulus = 2 ** 31 - 1;
  let state = SEED;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}

/** The 95% percentile bootstrap interval of the mean. */
export function bootstrapInterval(values: number[]): [low: number, high: number] {
  const random = seededRandom();
  const draw = (): number => values[Math.floor(random() * values.length)] as number;
  const means = Float64Array.from({ length: RESAMPLES }, () => mean(values.map(draw))).sort();
  return [means[RESAMPLES * 0.025] as number, means[RESAMPLES * 0.975 - 1] as number];
}
