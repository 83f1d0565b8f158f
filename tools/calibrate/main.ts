import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { cachedEncoder } from '../eval/cached-encoder.ts';
import { cachedReader } from '../eval/cached-reader.ts';
import { halfOf, readSet } from '../eval/read-set.ts';
import { createNodeEncoder } from '../node-encoder.ts';
import { createNodeReaders } from '../node-readers.ts';
import { calibrate } from './calibrate.ts';

const USAGE = `Usage: npm run -s calibrate -- FOLDER… [--careful]

Fits the reader's weights and thresholds on its own small diary and the odd queries of each set, and
writes them to model/reader-calibration.json. --careful does so for Careful reading, which
builds on the reader, in model/careful-calibration.json.`;
const DIGITS = 3;

async function main(folders: string[], isCareful: boolean): Promise<void> {
  const sets = await Promise.all(
    folders.map((folder) => readSet(resolve(process.env.INIT_CWD ?? '.', folder))),
  );
  const readers = (await createNodeReaders(isCareful ? [] : ['careful'])).map(cachedReader);
  const own = await readSet(fileURLToPath(new URL('fixtures', import.meta.url)));
  const scopes = [...own.scopes, ...sets.flatMap((set) => halfOf(set, 'odd').scopes)];
  const calibration = await calibrate(scopes, cachedEncoder(await createNodeEncoder()), readers);
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toFixed(DIGITS)) : value;
  const json = `${JSON.stringify(calibration, rounded, 2)}\n`;
  await writeFile(
    new URL(`../../model/${isCareful ? 'careful' : 'reader'}-calibration.json`, import.meta.url),
    json,
  );
  console.log(json);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { careful: { type: 'boolean' }, help: { type: 'boolean' } },
});
if (values.help) console.log(USAGE);
else if (positionals.length === 0) throw new Error(`Name a folder.\n\n${USAGE}`);
else await main(positionals, values.careful ?? false);
