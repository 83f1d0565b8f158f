import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/base/errors.ts';
import { SIGNALS, type Signal } from '../../src/search/types.ts';
import { READING_PARTS, type ReadingPart } from '../node-readers.ts';
import type { Plan } from './evaluate.ts';

export const USAGE = `Usage: npm run -s eval -- FOLDER [--queries FILE] [--run FILE] [--signals FILE] [--without A,B] [--half odd|even] [--ablate] [--absent]

  FOLDER         holds memories.jsonl, queries.jsonl and optionally facts.jsonl
  --queries FILE ask these in place of the folder's queries.jsonl
  --run FILE     write each query's best ten ids and its answer, one JSON object a line
  --signals FILE write what was measured of each query's candidates, for npm run fit
  --without A,B  switch signals off: ${SIGNALS.join(', ')}; or parts of reading: ${READING_PARTS.join(', ')};
                 or languages, the pack that is used for a diary with other languages
  --half H       ask only every other query: the odd ones tune, and the even ones report
  --ablate       also rank without each signal in turn
  --absent       also ask each query with its answers taken out of the diary`;

export interface Options extends Plan {
  folder: string;
  queriesFile: string | undefined;
  runFile: string | null;
  signalsFile: string | null;
  withoutReading: ReadingPart[];
  withoutLanguages: boolean;
  half: 'odd' | 'even' | null;
}

const FLAGS = {
  queries: { type: 'string' },
  run: { type: 'string' },
  signals: { type: 'string' },
  without: { type: 'string', multiple: true },
  half: { type: 'string' },
  ablate: { type: 'boolean' },
  absent: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

function signalNamed(name: string): Signal {
  const signal = SIGNALS.find((each) => each === name);
  if (!signal) throw new Error(`There is no signal called "${name}".`);
  return signal;
}

/** Null when help is asked for. Paths are taken from `base`, the folder where the command was typed. */
export function parseOptions(args: string[], base: string): Options | null {
  try {
    const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
    if (values.help) return null;
    const [folder, ...others] = positionals;
    if (folder === undefined || others.length > 0) throw new Error('Name one folder.');
    const names = (values.without ?? [])
      .flatMap((list) => list.split(',').filter(Boolean))
      .map((name) => name.trim());
    const withoutReading = READING_PARTS.filter((part) => names.includes(part));
    const parts: string[] = [...READING_PARTS, 'languages'];
    const without = names.filter((name) => !parts.includes(name)).map(signalNamed);
    const { half = null } = values;
    if (half !== null && half !== 'odd' && half !== 'even') throw new Error('--half takes odd or even.');
    return {
      folder: resolve(base, folder),
      queriesFile: values.queries === undefined ? undefined : resolve(base, values.queries),
      runFile: values.run === undefined ? null : resolve(base, values.run),
      signalsFile: values.signals === undefined ? null : resolve(base, values.signals),
      shouldKeepSignals: values.signals !== undefined,
      without,
      withoutReading,
      withoutLanguages: names.includes('languages'),
      half,
      ablations: values.ablate ? SIGNALS.filter((signal) => !without.includes(signal)) : [],
      shouldTakeOutAnswers: values.absent ?? false,
    };
  } catch (error) {
    throw new Error(`${messageOf(error)}\n\n${USAGE}`, { cause: error });
  }
}
