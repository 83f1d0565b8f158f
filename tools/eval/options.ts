import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/base/errors.ts';
import { SIGNALS, type Signal } from '../../src/search/types.ts';
import type { Plan } from './evaluate.ts';

export const USAGE = `Usage: npm run -s eval -- FOLDER [--run FILE] [--without A,B] [--ablate] [--absent]

  FOLDER         holds memories.jsonl, queries.jsonl and optionally facts.jsonl
  --run FILE     write each query's best ten ids, one JSON object a line
  --without A,B  switch signals off: ${SIGNALS.join(', ')}
  --ablate       also rank without each signal in turn
  --absent       also ask each query with its answers taken out of the diary`;

export interface Options extends Plan {
  folder: string;
  runFile: string | null;
}

const FLAGS = {
  run: { type: 'string' },
  without: { type: 'string', multiple: true },
  ablate: { type: 'boolean' },
  absent: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

function signalNamed(name: string): Signal {
  const signal = SIGNALS.find((each) => each === name.trim());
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
    const without = (values.without ?? [])
      .flatMap((list) => list.split(',').filter(Boolean))
      .map(signalNamed);
    return {
      folder: resolve(base, folder),
      runFile: values.run === undefined ? null : resolve(base, values.run),
      without,
      ablations: values.ablate ? SIGNALS.filter((signal) => !without.includes(signal)) : [],
      shouldTakeOutAnswers: values.absent ?? false,
    };
  } catch (error) {
    throw new Error(`${messageOf(error)}\n\n${USAGE}`, { cause: error });
  }
}
