import type { Signal } from '../../src/search/types.ts';
import type { Answer } from './indexed-scope.ts';
import { bootstrapInterval, mean, recall, reciprocalRank } from './metrics.ts';
import type { EvalQuery } from './read-set.ts';
import { outcomeOf } from './short-answer.ts';

/** Every query of a set with its answer. */
export type Run = Map<EvalQuery, Answer>;

type Metric = (ranked: string[], relevant: string[]) => number;

const METRICS: Metric[] = [recall, reciprocalRank];

export function table(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

function withInterval(values: number[], format: (value: number) => string): string[] {
  return [format(mean(values)), `[${bootstrapInterval(values).map(format).join(', ')}]`];
}

function plain(value: number): string {
  return value.toFixed(3);
}

function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${plain(value)}`;
}

export function isAnswerable({ relevant }: EvalQuery): boolean {
  return relevant !== null && relevant.length > 0;
}

function scores(run: Run, queries: EvalQuery[], metric: Metric): number[] {
  return queries.map((query) => metric(run.get(query)?.ranked ?? [], query.relevant ?? []));
}

export function scoreTable(run: Run): string {
  const queries = [...run.keys()].filter(isAnswerable);
  if (queries.length === 0)
    return `Ranked ${run.size} queries. None lists a relevant memory, so there are no scores.`;
  const row = (label: string, members: EvalQuery[]): string[] => [
    label,
    String(members.length),
    ...METRICS.flatMap((metric) => withInterval(scores(run, members, metric), plain)),
  ];
  const categories = new Set(queries.flatMap(({ category }) => category ?? []));
  return table([
    ['category', 'queries', 'Recall@10', '95% interval', 'MRR@10', '95% interval'],
    ...[...categories].map((name) =>
      row(
        name,
        queries.filter(({ category }) => category === name),
      ),
    ),
    row('all', queries),
  ]);
}

/** Each signal's ablation, as the paired difference from the full run. */
export function ablationTable(full: Run, ablated: Map<Signal, Run>): string {
  const queries = [...full.keys()].filter(isAnswerable);
  const cells = (run: Run, metric: Metric): string[] => {
    const before = scores(full, queries, metric);
    const after = scores(run, queries, metric);
    const changes = after.map((value, at) => value - (before[at] as number));
    return [plain(mean(after)), ...withInterval(changes, signed)];
  };
  return table([
    ['without', 'Recall@10', 'change', '95% interval', 'MRR@10', 'change', '95% interval'],
    ...[...ablated].map(([signal, run]) => [signal, ...METRICS.flatMap((metric) => cells(run, metric))]),
  ]);
}

/** `withoutAnswers` holds the answerable queries, each asked of a diary that lacks its answers. */
export function confidenceTable(run: Run, withoutAnswers: Run): string {
  const answersTo = (isWanted: (query: EvalQuery) => boolean): Answer[] =>
    [...run].flatMap(([query, answer]) => (isWanted(query) ? answer : []));
  const groups: [string, Answer[]][] = [
    ['answerable', answersTo(isAnswerable)],
    ['no answer', answersTo(({ relevant }) => relevant?.length === 0)],
    ['answers taken out', [...withoutAnswers.values()]],
    ['unlabelled', answersTo(({ relevant }) => relevant === null)],
  ];
  const rows = groups
    .filter(([, answers]) => answers.length > 0)
    .map(([label, answers]) => [
      label,
      String(answers.length),
      ...withInterval(
        answers.map(({ confident }) => Number(confident)),
        plain,
      ),
    ]);
  return table([['kind', 'queries', 'confident', '95% interval'], ...rows]);
}

/** Precision is right answers over answers given, and coverage is right answers over answerable questions. */
export function answerTable(run: Run): string {
  const questions = [...run].filter(([{ answers }]) => answers !== null);
  const outcomes = questions.map(([query, { answer }]) => ({ query, outcome: outcomeOf(query, answer) }));
  const row = (label: string, members: typeof outcomes): string[] => {
    const values = members.map(({ outcome }) => Number(outcome === 'right'));
    return [label, String(values.length), ...(values.length > 0 ? withInterval(values, plain) : ['-', ''])];
  };
  return table([
    ['answers', 'out of', 'right', '95% interval'],
    row(
      'precision',
      outcomes.filter(({ outcome }) => outcome !== 'neither'),
    ),
    row(
      'coverage',
      outcomes.filter(({ query }) => query.answers?.length),
    ),
  ]);
}
