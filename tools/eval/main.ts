import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { once } from 'es-toolkit';
import { messageOf } from '../../src/base/errors.ts';
import { createNodeEncoder } from '../node-encoder.ts';
import { createNodeReaders } from '../node-readers.ts';
import { cachedEncoder } from './cached-encoder.ts';
import { cachedReader } from './cached-reader.ts';
import { evaluate } from './evaluate.ts';
import { type Options, parseOptions, USAGE } from './options.ts';
import { halfOf, readSet } from './read-set.ts';
import { ablationTable, answerTable, confidenceTable, isAnswerable, scoreTable } from './report.ts';

const PROGRESS_INTERVAL_MS = 3000;

function progressReporter(): (progress: string) => void {
  let reportedAt = Date.now();
  return (progress) => {
    if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = Date.now();
    console.error(progress);
  };
}

/** Finds a bad path before minutes of embedding rather than after. */
async function checkWritable(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await appendFile(path, '');
  } catch (error) {
    throw new Error(`The run cannot be written to ${path}: ${messageOf(error)}`, { cause: error });
  }
}

async function main(options: Options): Promise<void> {
  const whole = await readSet(options.folder, options.queriesFile);
  const set = options.half ? halfOf(whole, options.half) : whole;
  for (const file of [options.runFile, options.signalsFile]) if (file) await checkWritable(file);
  const encoder = cachedEncoder(await createNodeEncoder());
  const languages = once(async () => cachedEncoder(await createNodeEncoder(undefined, 'languages')));
  const readers = (await createNodeReaders(options.withoutReading)).map((reader) => cachedReader(reader));
  const { run, ablated, withoutAnswers, signals } = await evaluate(
    set,
    { encoder, readers, languages: options.withoutLanguages ? undefined : languages },
    options,
    progressReporter(),
  );

  if (options.runFile) {
    await writeFile(
      options.runFile,
      set.queries.map((query) => `${JSON.stringify(run.get(query))}\n`).join(''),
    );
  }
  if (options.signalsFile) await writeFile(options.signalsFile, JSON.stringify(signals));
  const tables = [scoreTable(run), confidenceTable(run, withoutAnswers)];
  if (ablated.size > 0 && set.queries.some(isAnswerable)) tables.push(ablationTable(run, ablated));
  if (set.queries.some(({ answers }) => answers !== null)) tables.push(answerTable(run));
  console.log(tables.join('\n\n'));
}

const options = parseOptions(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd());
if (options) await main(options);
else console.log(USAGE);
