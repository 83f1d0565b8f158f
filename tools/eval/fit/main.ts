import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { WEIGHTS, type Weights } from '../../../src/search/rank/weights.ts';
import { table } from '../report.ts';
import { fitWeights, parseHeld, scoresUnder } from './fit.ts';
import { readSignals } from './signals.ts';

const USAGE = `Usage: npm run -s fit -- FILE… [--hold NAME=VALUE,…]

Fits the ranking's weights on files that \`eval --half odd --signals FILE\` wrote, one for each set, and prints
them beside those of src/search/rank/weights.ts. --hold keeps some weights at the values given.`;

async function main(files: string[], held: Partial<Weights>): Promise<void> {
  const sets = await Promise.all(
    files.map((file) => readSignals(resolve(process.env.INIT_CWD ?? '.', file))),
  );
  const fitted = fitWeights(sets, held);
  const weightRows = Object.entries(fitted).map(([name, weight]) => [
    name,
    String(WEIGHTS[name as keyof Weights]),
    weight.toFixed(2),
  ]);
  const scoreRows = sets.map((set, at) => [
    basename(files[at] as string),
    String(set.length),
    ...[WEIGHTS, fitted].map((weights) =>
      scoresUnder(set, weights)
        .map((score) => score.toFixed(3))
        .join(' / '),
    ),
  ]);
  console.log(table([['weight', 'now', 'fitted'], ...weightRows]));
  console.log(`\n${table([['Recall@10 / MRR@10', 'queries', 'now', 'fitted'], ...scoreRows])}`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { hold: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
});
if (values.help) console.log(USAGE);
else if (positionals.length === 0) throw new Error(`Name at least one file.\n\n${USAGE}`);
else await main(positionals, parseHeld(values.hold?.split(',') ?? []));
