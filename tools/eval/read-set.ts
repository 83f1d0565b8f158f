import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { isWithin } from '../../src/diary/catalogue.ts';
import type { Fact } from '../../src/diary/facts.ts';
import type { Memory } from '../../src/diary/memory.ts';
import { isWallClock } from '../../src/diary/when.ts';
import { memoriesOfRows } from '../../src/formats/jsonl.ts';

const Text = v.string('must be text');
const Name = v.pipe(Text, v.nonEmpty('must not be empty'));
const Moment = v.pipe(Text, v.check(isWallClock, 'must be a real date, as YYYY-MM-DD[THH:MM[:SS]]'));

function row<Entries extends v.ObjectEntries>(entries: Entries): v.ObjectSchema<Entries, string> {
  return v.object(entries, 'is missing');
}

const MemoryRow = row({
  id: Name,
  scope: Name,
  date: v.nullish(Moment, null),
  author: v.nullish(Text, null),
  place: v.nullish(Text, null),
  text: Text,
});
const QueryRow = row({
  id: Name,
  scope: Name,
  text: Text,
  asked_at: v.nullish(Moment, null),
  category: v.nullish(Text, null),
  relevant: v.nullish(v.array(Text, 'must be a list of ids'), null),
  answers: v.nullish(v.array(Text, 'must be a list of texts'), null),
});
const FactRow = v.pipe(
  row({ scope: Name, phrase: Name, means: v.nullish(Name), from: v.nullish(Moment), to: v.nullish(Moment) }),
  v.check(
    ({ means, from, to }) => (means ? !from && !to : !!from && !!to),
    'needs either "means" or both "from" and "to"',
  ),
  v.check(({ from, to }) => !from || !to || isWithin(from, undefined, to), 'ends before it begins'),
);

export type EvalQuery = v.InferOutput<typeof QueryRow>;

/** One diary of a set. */
export interface Scope {
  memories: Memory[];
  queries: EvalQuery[];
  facts: Fact[];
}

export interface EvalSet {
  scopes: Scope[];
  /** In the order of their file. */
  queries: EvalQuery[];
}

function parseLine<Row>(line: string, schema: v.GenericSchema<unknown, Row>): Row {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    throw new Error('this is not JSON');
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new Error('this is not an object');
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  throw new Error(`${field === null ? 'this' : `"${field}"`} ${issue.message}`);
}

/** `check` throws for a row that is well formed but does not fit the others. */
async function readRows<Row>(
  path: string,
  schema: v.GenericSchema<unknown, Row>,
  check: (row: Row) => void,
): Promise<Row[]> {
  if (!existsSync(path)) throw new Error(`${path} does not exist.`);
  const lines = new TextDecoder().decode(await readFile(path)).split('\n');
  const rows = lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    try {
      const parsed = parseLine(line, schema);
      check(parsed);
      return [parsed];
    } catch (error) {
      throw new Error(`${path}, line ${index + 1}: ${(error as Error).message}.`, { cause: error });
    }
  });
  return rows;
}

function refuseRepeats(): (row: { id: string; scope: string }) => void {
  const seen = new Set<string>();
  return ({ id, scope }) => {
    const key = JSON.stringify([scope, id]);
    if (seen.has(key)) throw new Error(`the id "${id}" is used twice`);
    seen.add(key);
  };
}

function factOf({ phrase, means, from, to }: v.InferOutput<typeof FactRow>): Fact {
  if (!means) return { kind: 'period', phrase, from: from as string, to: to as string };
  return { kind: /^(?:my|our) /i.test(phrase) ? 'relation' : 'alias', phrase, means };
}

export async function readSet(folder: string, queriesFile = join(folder, 'queries.jsonl')): Promise<EvalSet> {
  const scopes = new Map<string, Scope>();
  const scopeOf = ({ scope }: { scope: string }): Scope => {
    const found = scopes.get(scope);
    if (!found) throw new Error(`no memory has the scope "${scope}"`);
    return found;
  };

  const rows = await readRows(join(folder, 'memories.jsonl'), MemoryRow, refuseRepeats());
  if (rows.length === 0) throw new Error(`${join(folder, 'memories.jsonl')} holds no memories.`);
  for (const { scope } of rows) scopes.set(scope, { memories: [], queries: [], facts: [] });
  memoriesOfRows(rows).forEach((memory, at) => scopeOf(rows[at] as { scope: string }).memories.push(memory));

  const refuseRepeat = refuseRepeats();
  const queries = await readRows(queriesFile, QueryRow, (query) => {
    refuseRepeat(query);
    scopeOf(query).queries.push(query);
  });
  if (queries.length === 0) throw new Error(`${queriesFile} holds no queries.`);

  const factsPath = join(folder, 'facts.jsonl');
  if (existsSync(factsPath))
    await readRows(factsPath, FactRow, (fact) => scopeOf(fact).facts.push(factOf(fact)));
  return { scopes: [...scopes.values()].filter((scope) => scope.queries.length > 0), queries };
}

/** Every other query of a set: the first, third and so on, or those between. One half tunes and the other reports. */
export function halfOf({ scopes, queries }: EvalSet, half: 'odd' | 'even'): EvalSet {
  const kept = new Set(queries.filter((_, at) => at % 2 === (half === 'odd' ? 0 : 1)));
  const halved = scopes.map((scope) => ({
    ...scope,
    queries: scope.queries.filter((query) => kept.has(query)),
  }));
  return { scopes: halved.filter((scope) => scope.queries.length > 0), queries: [...kept] };
}
