import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createNodeEncoder } from '../node-encoder.ts';
import { createNodeReaders } from '../node-readers.ts';
import { cachedEncoder } from './cached-encoder.ts';
import { cachedReader } from './cached-reader.ts';
import { evaluate } from './evaluate.ts';
import { mean, recall, reciprocalRank } from './metrics.ts';
import { halfOf, readSet } from './read-set.ts';
import { outcomeOf } from './short-answer.ts';

// The real model on the sample diary. The floors lie a few queries under the figures in docs/ranking.md,
// because int8 products differ a little from one processor to the next.
const GIBBERISH = ['asdkjh qwpoe', 'zxqv plmk wrrt', 'qqqqqq', 'blorp glarg fnord', 'sdfg 8347 kjhsdf'];
const MODEL_BUILD_TIMEOUT_MS = 900_000;

let result;
let checked;

async function sampleWith(queries: string) {
  const folder = mkdtempSync(join(tmpdir(), 'whenabouts-sample-'));
  copyFileSync(new URL('../../public/sample-diary.jsonl', import.meta.url), join(folder, 'memories.jsonl'));
  copyFileSync(new URL(`./fixtures/${queries}`, import.meta.url), join(folder, 'queries.jsonl'));
  return readSet(folder).finally(() => rmSync(folder, { recursive: true }));
}

beforeAll(async () => {
  const encoder = cachedEncoder(await createNodeEncoder());
  const plan = { without: [], ablations: ['axis', 'tokens', 'dates'], shouldTakeOutAnswers: false };
  // The results as they are first shown, before any is read.
  result = await evaluate(await sampleWith('sample-queries.jsonl'), { encoder, readers: 'later' }, plan);

  // The half that the reader's thresholds were not chosen on.
  const nearMisses = halfOf(await sampleWith('near-miss-queries.jsonl'), 'even');
  const [{ queries }] = nearMisses.scopes;
  queries.push(
    ...GIBBERISH.map((text) => ({ ...queries[0], id: text, text, category: 'gibberish', relevant: [] })),
  );
  const readers = (await createNodeReaders(['careful'])).map(cachedReader);
  checked = (await evaluate(nearMisses, { encoder, readers }, { ...plan, ablations: [] })).run;
}, MODEL_BUILD_TIMEOUT_MS);

function scoreOf(run, metric, category = null) {
  const labelled = [...run].filter(
    ([query]) => query.relevant.length > 0 && (!category || query.category === category),
  );
  return mean(labelled.map(([query, { ranked }]) => metric(ranked, query.relevant)));
}

function trustedShare(wanted: string) {
  const descriptions = [...checked].filter(([{ category, answers }]) => category === wanted && !answers);
  return mean(descriptions.map(([, { confident }]) => Number(confident)));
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

test('trusts what happened far more often than what nearly did, and no gibberish', () => {
  expect(trustedShare('gibberish')).toBe(0);
  expect(trustedShare('present')).toBeGreaterThan(0.65);
  expect(trustedShare('present') - trustedShare('none')).toBeGreaterThan(0.25);
});

test('answers some hard questions, and hardly any wrongly', () => {
  const outcomes = [...checked].flatMap(([query, { answer }]) =>
    query.answers ? outcomeOf(query, answer) : [],
  );
  const countOf = (wanted: string) => outcomes.filter((outcome) => outcome === wanted).length;
  expect(countOf('right')).toBeGreaterThan(0);
  expect(countOf('wrong')).toBeLessThanOrEqual(2);
});
