import type { Cues, Judgement } from '../../src/diary/reader.ts';
import { CUES } from '../../src/diary/reader.ts';
import { mean } from '../eval/metrics.ts';

const STEPS = 3000;
const RATE = 0.5;
/** A Gaussian prior on each standardised weight, worth this many examples. The sets are small. */
const PRIOR = 2;
/** Which way each cue may count. A weight that the data would turn round stays at 0. */
const DIRECTIONS: Cues = {
  support: 1,
  margin: 1,
  second: 1,
  likeness: 1,
  weakest: 1,
  behind: -1,
  unreal: -1,
  another: -1,
  apart: -1,
  stranger: -1,
};

export interface Example {
  cues: Cues;
  isTrue: boolean;
}

/** Logistic regression by projected gradient descent. */
export function fit(examples: Example[]): Pick<Judgement, 'weights' | 'bias'> {
  const columns = CUES.map((cue) => {
    const values = examples.map(({ cues }) => cues[cue]);
    const centre = mean(values);
    const spread = Math.sqrt(mean(values.map((value) => (value - centre) ** 2))) || 1;
    return { cue, centre, spread, weight: 0, values: values.map((value) => (value - centre) / spread) };
  });
  let bias = 0;
  for (let step = 0; step < STEPS; step++) {
    const errors = examples.map(({ isTrue }, at) => {
      const odds = columns.reduce((sum, { weight, values }) => sum + weight * (values[at] as number), bias);
      return 1 / (1 + Math.exp(-odds)) - Number(isTrue);
    });
    bias -= RATE * mean(errors);
    for (const column of columns) {
      const slope = mean(errors.map((error, at) => error * (column.values[at] as number)));
      const moved = column.weight - RATE * (slope + (PRIOR * column.weight) / examples.length);
      column.weight = moved * DIRECTIONS[column.cue] > 0 ? moved : 0;
    }
  }
  return {
    weights: Object.fromEntries(columns.map(({ cue, weight, spread }) => [cue, weight / spread])) as Cues,
    bias: columns.reduce((sum, { weight, centre, spread }) => sum - (weight * centre) / spread, bias),
  };
}
