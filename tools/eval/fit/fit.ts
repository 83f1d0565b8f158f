import { sumBy } from 'es-toolkit';
import { FITTED_WEIGHTS, WEIGHTS, type Weights } from '../../../src/search/rank/weights.ts';
import { CUTOFF } from '../indexed-scope.ts';
import { mean, recall, reciprocalRank } from '../metrics.ts';
import { fitListwise, scoresOf } from './listwise.ts';
import type { QuerySignals } from './signals.ts';

/** A set with this many queries counts in full, however many more it has. A smaller one counts for less. */
const FULL_SET = 75;

const NAMES = Object.keys(WEIGHTS) as (keyof Weights)[];

function signalsIn({ candidates }: QuerySignals): number[][] {
  return candidates.map(({ measures }) => NAMES.map((name) => measures[name] ?? 0));
}

/** The weights that best explain some sets, starting from the app's. Those in `held` keep the value given. */
export function fitWeights(sets: QuerySignals[][], held: Partial<Weights> = {}): Weights {
  const total = sumBy(sets, ({ length }) => Math.min(FULL_SET, length));
  const lists = sets.flatMap((set) =>
    set.map((query) => ({
      signals: signalsIn(query),
      isRelevant: query.candidates.map(({ id }) => query.relevant.includes(id)),
      share: Math.min(FULL_SET, set.length) / set.length / total,
    })),
  );
  const start = NAMES.map((name) => held[name] ?? WEIGHTS[name]);
  const free = NAMES.flatMap((name, at) => (name in FITTED_WEIGHTS && !(name in held) ? at : []));
  const fitted = fitListwise(lists, start, free);
  return Object.fromEntries(NAMES.map((name, at) => [name, fitted[at]])) as Weights;
}

/** Recall and MRR of a set's candidates in the order of their scores alone. */
export function scoresUnder(set: QuerySignals[], weights: Weights): number[] {
  const values = NAMES.map((name) => weights[name]);
  const runs = set.map((query) => {
    const scores = scoresOf({ signals: signalsIn(query) }, values);
    const ranked = query.candidates
      .map(({ id }, at) => ({ id, score: scores[at] as number }))
      .sort((a, b) => b.score - a.score);
    return { ids: ranked.slice(0, CUTOFF).map(({ id }) => id), relevant: query.relevant };
  });
  return [recall, reciprocalRank].map((metric) =>
    mean(runs.map(({ ids, relevant }) => metric(ids, relevant))),
  );
}

/** From settings such as `event=0`. */
export function parseHeld(settings: string[]): Partial<Weights> {
  return Object.fromEntries(
    settings.map((setting) => {
      const [name = '', value = ''] = setting.split('=');
      if (!Object.hasOwn(WEIGHTS, name))
        throw new Error(`There is no weight called "${name}". They are ${NAMES.join(', ')}.`);
      if (value.trim() === '' || !Number.isFinite(Number(value)))
        throw new Error(`Give "${name}" a number, as in ${name}=0.5.`);
      return [name, Number(value)];
    }),
  );
}
