import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { parseOptions, USAGE } from './options.ts';
import { plotGrowth } from './plot.ts';
import { report, reportGpu, reportImports, reportLinked, reportReading } from './report.ts';
import {
  runBenchmark,
  runGpuBenchmark,
  runImportBenchmark,
  runLinkedBenchmark,
  runReadingBenchmark,
} from './run.ts';
import {
  comparison,
  gpuIndexingRatio,
  gpuTargets,
  importTargets,
  linkedTargets,
  ratiosOf,
  readingTarget,
  targetsOf,
} from './targets.ts';

const JSON_VERSION = 1;

const options = parseOptions(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd());
const { jsonFile, plotFile } = options;

async function writeJson(figures: object): Promise<void> {
  const json = JSON.stringify({ version: JSON_VERSION, ...figures }, null, 2);
  if (jsonFile !== null) await writeFile(jsonFile, `${json}\n`);
}

// Made first, so that a bad path does not come to light only after the run.
for (const file of options.isHelp ? [] : [jsonFile, plotFile])
  if (file !== null) await mkdir(dirname(file), { recursive: true });

if (options.isHelp) {
  console.log(USAGE);
} else if (options.isGpuOnly) {
  const gpu = await runGpuBenchmark(options);
  console.log(reportGpu(gpu));
  await writeJson({ ratios: { indexing: gpuIndexingRatio(gpu) }, targets: gpuTargets(gpu), gpu });
} else if (options.isImportsOnly) {
  const imports = await runImportBenchmark(options);
  console.log(reportImports(imports));
  await writeJson({ targets: importTargets(imports), imports });
} else if (options.isLinkedOnly) {
  const linked = await runLinkedBenchmark(options);
  console.log(reportLinked(linked));
  await writeJson({ targets: linkedTargets(linked), linked });
} else if (options.isReaderOnly) {
  const reading = await runReadingBenchmark(options);
  console.log(reportReading(reading));
  await writeJson({ targets: [readingTarget(reading)], reading });
} else {
  const results = await runBenchmark(options);
  console.log(report(results));

  const summary = {
    ratios: ratiosOf(results),
    comparedAt: comparison(results)?.size ?? null,
    targets: targetsOf(results),
  };
  await writeJson({ ...summary, ...results });
  if (plotFile !== null) await writeFile(plotFile, plotGrowth(results.sizes));
}
