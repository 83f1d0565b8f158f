import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { parseOptions, USAGE } from './options.ts';
import { plotGrowth } from './plot.ts';
import { report } from './report.ts';
import { runBenchmark } from './run.ts';
import { comparison, ratiosOf, targetsOf } from './targets.ts';

const JSON_VERSION = 1;

const options = parseOptions(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd());
const { jsonFile, plotFile } = options;

if (options.isHelp) {
  console.log(USAGE);
} else {
  // Made first, so that a bad path does not come to light only after the run.
  for (const file of [jsonFile, plotFile]) if (file !== null) await mkdir(dirname(file), { recursive: true });
  const results = await runBenchmark(options);
  console.log(report(results));

  const summary = {
    ratios: ratiosOf(results),
    comparedAt: comparison(results)?.size ?? null,
    targets: targetsOf(results),
  };
  const json = JSON.stringify({ version: JSON_VERSION, ...summary, ...results }, null, 2);
  if (jsonFile !== null) await writeFile(jsonFile, `${json}\n`);
  if (plotFile !== null) await writeFile(plotFile, plotGrowth(results.sizes));
}
