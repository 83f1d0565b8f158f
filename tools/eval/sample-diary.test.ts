import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createNodeEncoder } from '../node-encoder.ts';
import { cachedEncoder } from './cached-encoder.ts';
import { evaluate } from './evaluate.ts';
import { mean, recall, reciprocalRank } from './metrics.ts';
import { readSet } from './read-set.ts';

// The real model on the sample diary. The floors lie a few queries under the figures in docs/ranking.md,
// because int8 products differ a little from one processor to the next.
const GIBBERISH = ['asdkjh qwpoe', 'zxqv plmk wrrt', 'qqqqqq', 'blorp glarg fnord', 'sdfg 8347 kjhsdf'];
const MODEL_BUILD_TIMEOUT_MS = 900_000;

let result;

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'whenabouts-sample-'));
  copyFileSync(new URL('../../public/sample-diary.jsonl', import.meta.url), join(folder, 'memories.jsonl'));
  copyFileSync(new URL('./fixtures/sample-queries.jsonl', import.meta.url), join(folder, 'queries.jsonl'));
  const set = await readSet(folder);
  rmSync(folder, { recursive: true });
  const [{ queries }] = set.scopes;
  queries.push(
    ...GIBBERISH.map((text) => ({ ...queries[0], id: text, text, category: 'gibberish', relevant: [] })),
  );
  const plan = { without: [], ablations: ['axis', 'tokens', 'dates'], shouldTakeOutAnswers: true };
  result = await evaluate(set, cachedEncoder(await createNodeEncoder()), plan);
}, MODEL_BUILD_TIMEOUT_MS);

function scoreOf(run, metric, category = null) {
  const labelled = [...run].filter(
    ([query]) => query.relevant.length > 0 && (!category || query.category === category),
  );
  return mean(labelled.map(([query, { ranked }]) => metric(ranked, query.relevant)));
}

function confidentShare(isWanted) {
  return mean(
    [...result.run].filter(([query]) => isWanted(query)).map(([, { confident }]) => Number(confident)),
  );
}

test('finds what is half remembered', () => {
  expect(scoreOf(result.run, recall)).toBeGreaterThan(0.91);
  expect(scoreOf(result.run, reciprocalRank)).toBeGreaterThan(0.82);
  expect(scoreOf(result.run, reciprocalRank, 'order')).toBeGreaterThan(0.65);
});

test.each(['exact', 'typo', 'trap'])('finds every answer to the %s queries', (category) => {
  expect(scoreOf(result.run, recall, category)).toBe(1);
});

test.each(['tokens', 'dates'])('ranks worse without %s', (signal) => {
  expect(scoreOf(result.ablated.get(signal), reciprocalRank)).toBeLessThan(
    scoreOf(result.run, reciprocalRank) - 0.01,
  );
});

test('the branches take part in the ranking', () => {
  const withoutAxis = result.ablated.get('axis');
  const changed = [...result.run].filter(
    ([query, { ranked }]) => ranked.join() !== withoutAxis.get(query).ranked.join(),
  );
  expect(changed.length).toBeGreaterThan(50);
});

test('trusts most queries that have an answer, and no gibberish', () => {
  expect(confidentShare(({ category }) => category === 'gibberish')).toBe(0);
  expect(confidentShare(({ relevant }) => relevant.length > 0)).toBeGreaterThan(0.8);
});

// Ten queries have no answer, so one rounding would move their share by a tenth. Every other query is
// therefore asked again with its answers taken out, and the two shares are compared within this run.
test('trusts far fewer queries when the diary lacks the answer', () => {
  const absent = [...result.run].filter(([{ category }]) => category === 'none');
  const unanswerable = [...absent, ...result.withoutAnswers].map(([, { confident }]) => Number(confident));
  expect(unanswerable.length).toBeGreaterThan(150);
  expect(confidentShare(({ relevant }) => relevant.length > 0) - mean(unanswerable)).toBeGreaterThan(0.25);
  expect(confidentShare(({ category }) => category === 'none')).toBeLessThanOrEqual(0.8);
});
