import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/base/errors.ts';
import { type Inspection, inspect } from './inspect.ts';

const USAGE = 'Usage: npm run -s inspect -- PATH [--order day-first|month-first]';

async function run(): Promise<Inspection> {
  const { values, positionals } = parseArgs({
    options: { order: { type: 'string' } },
    allowPositionals: true,
  });
  const { order } = values;
  const [path, ...others] = positionals;
  const isOrderKnown = order === undefined || order === 'day-first' || order === 'month-first';
  if (path === undefined || others.length > 0 || !isOrderKnown)
    throw new Error('These arguments cannot be used.');
  return inspect(resolve(process.env.INIT_CWD ?? '', path), { dayOrder: order });
}

const { result, notes } = await run().catch(
  (error: unknown): Inspection => ({ result: { error: `${messageOf(error)} ${USAGE}` }, notes: [] }),
);
for (const note of notes) console.error(note);
// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => undefined);
console.log(JSON.stringify(result, null, 2));
process.exitCode = 'memories' in result ? 0 : 1;
