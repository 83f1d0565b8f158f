import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Encoder } from '../../src/diary/encoding.ts';
import type { Fact } from '../../src/diary/facts.ts';
import { candidateFacts, withoutConflicts } from '../../src/knowledge/distil.ts';
import { surveyDiary } from '../../src/knowledge/survey.ts';
import { meaningOf } from '../../src/language/fact-keys.ts';
import { cachedEncoder } from '../eval/cached-encoder.ts';
import { evaluate } from '../eval/evaluate.ts';
import { indexScope } from '../eval/indexed-scope.ts';
import { type EvalSet, readSet, type Scope } from '../eval/read-set.ts';
import { scoreTable } from '../eval/report.ts';
import { createNodeEncoder } from '../node-encoder.ts';
import labels from './sample-diary-labels.json' with { type: 'json' };

const USAGE = `Usage: npm run -s proposals -- FOLDER

Prints the facts that would be proposed for a set, then its scores without them and with all of them approved.
Proposals for the sample diary are also marked right or wrong, from model-made labels.`;

function textOf(fact: Fact): string {
  return `${fact.phrase} = ${meaningOf(fact)}`;
}

function labelOf(fact: Fact): 'right' | 'wrong' | 'unlabelled' {
  if (labels.right.includes(textOf(fact))) return 'right';
  return labels.wrong.includes(textOf(fact)) ? 'wrong' : 'unlabelled';
}

async function proposedFor(scope: Scope, encoder: Encoder): Promise<Fact[]> {
  const book = (await indexScope(scope, encoder)).names();
  const candidates = candidateFacts(await surveyDiary([scope.memories], book), book);
  return withoutConflicts(candidates, scope.facts, book.language).map(({ fact }) => fact);
}

async function printScores(title: string, set: EvalSet, encoder: Encoder): Promise<void> {
  const { run } = await evaluate(
    set,
    { encoder, readers: 'later' },
    { without: [], ablations: [], shouldTakeOutAnswers: false },
  );
  console.log(`\n${title}\n\n${scoreTable(run)}`);
}

async function measure(folder: string): Promise<void> {
  const set = await readSet(folder);
  const encoder = cachedEncoder(await createNodeEncoder());
  const taught: Scope[] = [];
  const proposed: Fact[] = [];
  for (const scope of set.scopes) {
    const facts = await proposedFor(scope, encoder);
    proposed.push(...facts);
    taught.push({ ...scope, facts: [...scope.facts, ...facts] });
  }

  for (const fact of proposed) console.log(`${labelOf(fact).padEnd(12)}${textOf(fact)}`);
  const count = (label: string): number => proposed.filter((fact) => labelOf(fact) === label).length;
  console.log(
    `\n${proposed.length} proposals: ${count('right')} right, ${count('wrong')} wrong, ${count('unlabelled')} unlabelled`,
  );
  await printScores('Without the proposals', set, encoder);
  await printScores('With every proposal approved', { ...set, scopes: taught }, encoder);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { help: { type: 'boolean' } } });
const [folder] = positionals;
if (values.help) console.log(USAGE);
else if (folder === undefined || positionals.length > 1) throw new Error(`Name one folder.\n\n${USAGE}`);
else await measure(resolve(process.env.INIT_CWD ?? '.', folder));
