import { expect, it } from 'vitest';
import { plotGrowth } from './plot.ts';
import { report, reportGpu } from './report.ts';
import { gpuTargets, ratiosOf, targetsOf } from './targets.ts';

function sized(size, ours, orama) {
  return {
    size,
    ours,
    orama,
    locked: null,
    building: { passages: size, importMs: size, storeMs: size, upkeepMs: size, indexBytes: 4000 * size },
    saving: { saveMs: 5, embeddedByRestarts: 0, embeddedByEdit: 1 },
    typing: { encoderMs: 20, keyToPaintMs: 50, longTasks: 0 },
  };
}

const results = {
  setting: {},
  firstScreenScriptBytes: 150_000,
  encoder: { passagesPerSecond: 20, peerPassagesPerSecond: 50, longestWaitMs: 40, longestRunMs: 50 },
  reading: { checkMs: 600, tenPassagesMs: 500 },
  imports: {
    previewMs: { jsonLines: 100, zip: 250, folder: 400 },
    sameTab: { aloneMs: 5, duringMs: 20 },
    otherTab: { aloneMs: 5, duringMs: 10 },
  },
  linked: {
    small: { editMs: 200 },
    large: { linkMs: 1000, rescanMs: 80, rescanReads: 0, editMs: 400 },
  },
  sizes: [
    sized(
      1000,
      { queryMs: 2, openMs: 100, memoryBytes: 1e7 },
      { queryMs: 20, openMs: 300, memoryBytes: 4e7 },
    ),
    sized(10_000, { queryMs: 26, openMs: 200, memoryBytes: 2e7 }, { problem: 'Target crashed' }),
  ],
};

it('compares at the largest size that the peer survived, and says so', () => {
  expect(ratiosOf(results)).toEqual({ query: 10, open: 3, memory: 4, indexing: 0.4, typing: 0.4 });
  expect(report(results)).toContain('Orama failed at 10,000 passages (Target crashed).');
  expect(report(results)).toContain('Orama is compared at 1,000 passages.');
  expect(plotGrowth(results.sizes).match(/<circle/g)).toHaveLength(3 * 3);
});

it('tells which targets are missed', () => {
  const missed = targetsOf(results).filter((target) => !target.holds);
  expect(missed.map(({ name, value }) => [name, value])).toEqual([
    ['`query`: times as fast as Orama', 10],
    ['`open`: times as fast as Orama', 3],
    ['`memory`: Orama’s over ours', 4],
    ['`indexing`: share of Transformers.js', 0.4],
    ['checking a query over indexing ten passages', 1.2],
    ['growth of query', 13],
    ['saving during an import over alone, same tab', 4],
    ['preview of 10,000 notes, folder over JSON Lines', 4],
    ['finding an edited note, 10,000 notes over 1,000', 2],
  ]);
});

it.each([
  ['hardware', 0.8, 'take 30 s'],
  ['software', null, 'unmeasured'],
])('on a %s adapter, gives the indexing ratio as %s', (kind, ratio, note) => {
  const run = { dispatches: 201, bytesReadBack: 1 };
  const gpu = {
    adapter: { kind },
    passagesPerSecond: 800,
    peerPassagesPerSecond: 1000,
    sourcePassages: 24_000,
    run,
    peerRun: run,
  };
  expect(gpuTargets(gpu).map(({ value, holds }) => [value, holds])).toEqual([
    [ratio, ratio !== null],
    [201, false],
  ]);
  expect(reportGpu(gpu)).toContain(note);
});

it('claims no ratio when the peer never ran', () => {
  expect(ratiosOf({ ...results, sizes: results.sizes.slice(1) })).toMatchObject({ query: null, open: null });
});
