import { sumBy } from 'es-toolkit';
import { mean } from '../eval/metrics.ts';

/** Above what the product promises, since a threshold flatters the queries that it was chosen on. */
const WANTED_PRECISION = 0.92;
/** Log-odds. No answer is given on much less than an even chance, however well such answers did. */
export const LEAST_SURE = -0.5;
/** The share of the things that happened which are to be trusted, and of those that did not which must be doubted. */
const WANTED_TRUST = 0.85;
const WANTED_DOUBT = 0.7;
/** Softens the count of mistakes, so that the threshold does not sit on one query. */
const SOFTNESS = 0.3;
const LOWEST = -4;
const CANDIDATES = Array.from({ length: 121 }, (_, at) => LOWEST + at / 12);

/** From each description's best log-odds: the highest threshold that trusts enough, or higher if it doubts too little. */
export function goodFrom(present: number[], absent: number[]): number {
  const passing = (odds: number[], threshold: number): number =>
    mean(odds.map((each) => 1 / (1 + Math.exp((threshold - each) / SOFTNESS))));
  const trusting = CANDIDATES.findLast((threshold) => passing(present, threshold) >= WANTED_TRUST);
  const doubting = CANDIDATES.find((threshold) => 1 - passing(absent, threshold) >= WANTED_DOUBT);
  return Math.max(trusting ?? LOWEST, doubting ?? LOWEST);
}

/** The lowest threshold above which the answers are right often enough, both by count and by their own odds. */
export function sureFrom(answers: { odds: number; isRight: boolean }[]): number {
  const isPrecise = (threshold: number): boolean => {
    const given = answers.filter(({ odds }) => odds >= threshold);
    const expected = sumBy(given, ({ odds }) => 1 / (1 + Math.exp(-odds)));
    const right = given.filter(({ isRight }) => isRight).length;
    return Math.min(right, expected) >= WANTED_PRECISION * given.length;
  };
  return (
    CANDIDATES.find((threshold) => threshold >= LEAST_SURE && isPrecise(threshold)) ??
    (CANDIDATES.at(-1) as number)
  );
}
