import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { dayRangeOf } from '../../src/diary/when.ts';
import { cachedEncoder } from '../eval/cached-encoder.ts';
import { cachedReader } from '../eval/cached-reader.ts';
import { indexScope, requestFor } from '../eval/indexed-scope.ts';
import { readSet } from '../eval/read-set.ts';
import { createNodeEncoder } from '../node-encoder.ts';
import { createNodeReaders } from '../node-readers.ts';
import { goldDays, isRight } from './gold-date.ts';

const USAGE = `Usage: npm run -s answers -- FOLDER [--list]

Answers the set's "temporal" questions whose "answer" is a date, and prints how many were answered and how
many of those were right. --list prints every question.`;

/** By scope and id. Ranking never sees them. */
async function writtenAnswers(folder: string): Promise<Map<string, string>> {
  const lines = (await readFile(join(folder, 'queries.jsonl'), 'utf8'))
    .split('\n')
    .filter((line) => line.trim());
  const rows = lines.map(
    (line) => JSON.parse(line) as { scope: string; id: string; answer?: string | number },
  );
  return new Map(rows.map(({ scope, id, answer }) => [`${scope} ${id}`, String(answer ?? '')]));
}

async function measure(folder: string, shouldList: boolean): Promise<void> {
  const set = await readSet(folder);
  const written = await writtenAnswers(folder);
  const encoder = cachedEncoder(await createNodeEncoder());
  const readers = (await createNodeReaders([])).map((reader) => cachedReader(reader));
  const tally = { right: 0, wrong: 0, unanswered: 0 };

  for (const [at, scope] of set.scopes.entries()) {
    console.error(`Diary ${at + 1} of ${set.scopes.length}`);
    const index = await indexScope(scope, encoder);
    for (const query of scope.queries.filter(({ category }) => category === 'temporal')) {
      const expected = written.get(`${query.scope} ${query.id}`) ?? '';
      const gold = goldDays(expected);
      if (!gold) continue;
      const [answer] = (await index.search(requestFor(query, scope), encoder, readers)).answers;
      const dated = answer && 'from' in answer ? answer : null;
      const days = dated && { from: dayRangeOf(dated.from).from, to: dayRangeOf(dated.to).to };
      const outcome = days === null ? 'unanswered' : isRight(days, gold) ? 'right' : 'wrong';
      tally[outcome] += 1;
      if (shouldList)
        console.log([outcome, query.text, expected, dated ? `${dated.from} to ${dated.to}` : ''].join('\t'));
    }
  }

  const answered = tally.right + tally.wrong;
  const total = answered + tally.unanswered;
  if (total === 0)
    throw new Error(`${folder} has no "temporal" question whose "answer" is a date with a year.`);
  const percent = (part: number, whole: number): string => `${((100 * part) / (whole || 1)).toFixed(1)}%`;
  console.log(`Answered: ${answered} of ${total} (${percent(answered, total)})`);
  console.log(`Right: ${tally.right} of ${answered} (${percent(tally.right, answered)})`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { list: { type: 'boolean' }, help: { type: 'boolean' } },
});
const [folder] = positionals;
if (values.help) console.log(USAGE);
else if (folder === undefined || positionals.length > 1) throw new Error(`Name one folder.\n\n${USAGE}`);
else await measure(resolve(process.env.INIT_CWD ?? '.', folder), values.list ?? false);
