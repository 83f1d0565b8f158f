import { mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { fakeEncoder } from '../../src/search/testing/fake-encoder.ts';
import { cachedEncoder } from './cached-encoder.ts';
import { evaluate } from './evaluate.ts';
import { bootstrapInterval, recall, reciprocalRank } from './metrics.ts';
import { parseOptions } from './options.ts';
import { readSet } from './read-set.ts';
import { scoreTable } from './report.ts';
import { outcomeOf } from './short-answer.ts';

const root = mkdtempSync(join(tmpdir(), 'whenabouts-eval-'));
afterAll(() => rmSync(root, { recursive: true }));

const MEMORIES = [
  { id: 'a', scope: 'one', date: '2020-05-01', text: 'Lunch with Tom by the river.' },
  { id: 'b', scope: 'one', date: '2021-05-01', text: 'Lunch with Ida by the river.' },
  { id: 'c', scope: 'one', date: '2022-05-01T09:30', text: 'Painted the shed.' },
  { id: 'a', scope: 'two', date: null, author: null, place: null, text: 'Lunch alone.' },
];
const QUERY = { id: 'q', scope: 'one', text: 'lunch', asked_at: null };

function folderOf(files) {
  const folder = mkdtempSync(join(root, 'set-'));
  for (const [name, rows] of Object.entries({ memories: MEMORIES, queries: [QUERY], ...files })) {
    const lines = rows?.map((row) => (typeof row === 'string' ? row : JSON.stringify(row)));
    if (lines) writeFileSync(join(folder, `${name}.jsonl`), `${lines.join('\n')}\n`);
  }
  return folder;
}

async function runOf(files, plan = {}) {
  const set = await readSet(folderOf(files));
  return evaluate(
    set,
    { encoder: fakeEncoder(), readers: [] },
    { without: [], ablations: [], shouldTakeOutAnswers: false, ...plan },
  );
}

async function rankedFor(query, files = {}) {
  const { run } = await runOf({ queries: [{ ...QUERY, ...query }], ...files });
  return [...run.values()][0].ranked;
}

describe('ranking a set', () => {
  test('each scope is a diary of its own, and results are not padded', async () => {
    expect(await rankedFor({ scope: 'two' })).toEqual(['a']);
    expect(await rankedFor({ text: '"the shed"' })).toEqual(['c']);
  });

  test('"now" is asked_at, or else the last date of the scope', async () => {
    expect((await rankedFor({ text: 'lunch last year', asked_at: '2021-06-01' }))[0]).toBe('a');
    expect((await rankedFor({ text: 'lunch last year' }))[0]).toBe('b');
  });

  test.each([
    ['lunch with my brother', { phrase: 'my brother', means: 'Tom' }, 'a'],
    ['lunch with my brother', { phrase: 'my brother', means: 'Ida' }, 'b'],
    ['lunch during university', { phrase: 'university', from: '2019-09-01', to: '2020-06-30' }, 'a'],
    ['lunch during university', { phrase: 'university', from: '2020-09-01', to: '2021-06-30' }, 'b'],
  ])('%s follows the fact %j', async (text, fact, expected) => {
    expect((await rankedFor({ text }, { facts: [{ scope: 'one', ...fact }] }))[0]).toBe(expected);
  });

  test('answers that are taken out for one query are back for the next', async () => {
    const queries = [
      { ...QUERY, id: '1', text: 'shed', category: 'place', relevant: ['c'] },
      { ...QUERY, id: '2', text: 'Tom', category: 'person', relevant: ['a', 'gone'] },
    ];
    const { run, withoutAnswers } = await runOf({ queries }, { shouldTakeOutAnswers: true });
    expect([...withoutAnswers.values()].map(({ ranked }) => ranked.sort())).toEqual([
      ['a', 'b'],
      ['b', 'c'],
    ]);
    expect(scoreTable(run)).toMatch(/^all +2 +0\.750 +\[0\.500, 1\.000\] +1\.000/m);
  });
});

test.each([
  [{ memories: null }, /memories\.jsonl does not exist/],
  [{ memories: [] }, /holds no memories/],
  [{ memories: [MEMORIES[0], '{"id": '] }, /memories\.jsonl, line 2: this is not JSON/],
  [{ memories: [MEMORIES[0], MEMORIES[0]] }, /line 2: the id "a" is used twice/],
  [{ memories: [{ ...MEMORIES[0], date: '2021-02-30' }] }, /line 1: "date" must be a real date/],
  [{ queries: [{ id: 'q', scope: 'one' }] }, /queries\.jsonl, line 1: "text" is missing/],
  [{ queries: [{ ...QUERY, scope: 'three' }] }, /no memory has the scope "three"/],
  [{ facts: [{ scope: 'one', phrase: 'x' }] }, /facts\.jsonl, line 1: this needs either "means"/],
  [{ facts: [{ scope: 'one', phrase: 'x', from: '2021', to: '2020' }] }, /ends before it begins/],
])('bad input %# is refused with its file, line and cause', async (files, message) => {
  await expect(readSet(folderOf(files))).rejects.toThrow(message);
});

test('queries can come from a file outside the folder', async () => {
  const elsewhere = folderOf({ queries: [{ ...QUERY, text: 'shed' }] });
  const { folder, queriesFile } = parseOptions(
    [folderOf({ queries: null }), '--queries', 'queries.jsonl'],
    elsewhere,
  );
  expect((await readSet(folder, queriesFile)).queries.map(({ text }) => text)).toEqual(['shed']);
});

test('options are read against the folder where the command was typed', () => {
  expect(parseOptions(['set', '--run', 'out.jsonl', '--without', 'axis,near'], root)).toMatchObject({
    folder: join(root, 'set'),
    runFile: join(root, 'out.jsonl'),
    without: ['axis', 'near'],
  });
  expect(() => parseOptions(['set', '--without', 'luck'], root)).toThrow('no signal called "luck"');
  expect(() => parseOptions([], root)).toThrow('Name one folder');
});

test('the cache is by content and model, and mends a broken file', async () => {
  const folder = join(root, 'cache');
  const embeddedBy = async (modelId) => {
    const encoder = fakeEncoder({ modelId });
    const encodings = await cachedEncoder(encoder, folder).encodePassages(['one text']);
    expect(encodings).toEqual(await fakeEncoder().encodePassages(['one text']));
    return encoder.embedded.length;
  };
  expect([await embeddedBy('old'), await embeddedBy('old'), await embeddedBy('new')]).toEqual([1, 0, 1]);
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.passage'));
  for (const name of files) truncateSync(join(folder, name), 64);
  expect(await embeddedBy('old')).toBe(1);
});

test('metrics', () => {
  expect([
    recall(['x', 'a'], ['a', 'b']),
    reciprocalRank(['x', 'a'], ['a', 'b']),
    reciprocalRank(['x'], ['a']),
  ]).toEqual([0.5, 0.5, 0]);
  // A fair coin tossed 100 times has a standard error of 0.05.
  const tosses = Array.from({ length: 100 }, (_, at) => at % 2);
  expect(bootstrapInterval(tosses)).toEqual([expect.closeTo(0.4, 1), expect.closeTo(0.6, 1)]);
});

test.each([
  ['when', ['2022-03'], '2022-03-26', 'right'],
  ['when', ['2022-03-26'], '2022-03', 'wrong'],
  ['count', ['3'], '3', 'right'],
  ['count', ['3'], '2', 'neither'],
  ['count', ['3'], '4', 'wrong'],
  ['what', ['Tile'], 'a tile with a swallow', 'right'],
  ['what', ['tile'], `${'word '.repeat(25)}tile`, 'wrong'],
  ['none', [], 'anything', 'wrong'],
])('a %s question that accepts %j finds “%s” %s', (category, answers, text, outcome) => {
  expect(outcomeOf({ category, answers }, { text })).toBe(outcome);
});

test('keeps the signals of answerable queries that are ordered by score', async () => {
  const queries = [
    { ...QUERY, text: 'lunch with Tom', relevant: ['a'] },
    { ...QUERY, id: 'first', text: 'the first lunch', relevant: ['a'] },
    { ...QUERY, id: 'unlabelled' },
  ];
  const { signals } = await runOf({ queries }, { shouldKeepSignals: true });
  expect(signals.map(({ relevant, candidates }) => [relevant, candidates.length])).toEqual([[['a'], 3]]);
  const [best, next] = signals[0].candidates;
  expect(best.measures.passageTokens).toBeGreaterThan(next.measures.passageTokens);
});
