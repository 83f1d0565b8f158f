import type { DiaryRow } from '../../src/formats/jsonl.ts';
import type { Backend } from '../../src/models/status.ts';
import { type Bench, Browser, type Rig } from './browser.ts';
import { growDiary, inputsOf } from './corpus.ts';
import { toJsonLines } from './materials.ts';
import type { EncoderResult, Throughput } from './results.ts';
import { median } from './statistics.ts';
import type { PeerType } from './transformers.ts';

export interface Race {
  backend: Backend;
  dtype: PeerType;
  /** One more comes first, to warm both up. */
  rounds: number;
  /** In each round, at least. */
  passages: number;
  peerBatchSizes: number[];
}

const ON_WASM: Race = { backend: 'wasm', dtype: 'q8', rounds: 5, passages: 48, peerBatchSizes: [1, 8] };
const BUSY_PASSAGES = 8;

/** Separate stretches of the diary, none of whose passages has been embedded before. */
export function rounds(source: DiaryRow[], race = ON_WASM): DiaryRow[][] {
  const stretches: DiaryRow[][] = [];
  for (let used = 0, passages = 0; stretches.length <= race.rounds; ) {
    const rows = growDiary(source, passages + race.passages);
    stretches.push(rows.slice(used));
    used = rows.length;
    passages = inputsOf(rows).length;
  }
  return stretches;
}

/** Ours is the whole of the app's indexing, storing included. The peer only embeds the same strings. */
export async function measureThroughput(
  browser: Browser,
  source: DiaryRow[],
  race: Race,
): Promise<Throughput & { peer: Bench<'transformers-bench'> }> {
  const engine = await browser.open('engine-bench');
  const threads = await engine.ready(race.backend);
  const peer = await browser.open('transformers-bench');
  await peer.open(race.backend, race.dtype, threads);

  const ours: number[] = [];
  const peers = race.peerBatchSizes.map((batchSize) => ({ batchSize, rates: [] as number[] }));
  for (const rows of rounds(source, race)) {
    const inputs = inputsOf(rows);
    await engine.importPaused(toJsonLines(rows));
    const waiting = await engine.waitingPassages();
    ours.push((1000 * waiting) / (await engine.finishIndexing()));
    for (const { batchSize, rates } of peers)
      rates.push((1000 * inputs.length) / (await peer.embed(inputs, batchSize)));
  }
  const rated = peers.map(({ batchSize, rates }) => ({
    peerBatchSize: batchSize,
    peerPassagesPerSecond: median(rates.slice(1)),
  }));
  const best = rated.reduce((a, b) => (a.peerPassagesPerSecond >= b.peerPassagesPerSecond ? a : b));
  return { threads, passagesPerSecond: median(ours.slice(1)), ...best, peer };
}

async function measureLatency(
  browser: Browser,
  rig: Rig,
  poolSize: number,
): Promise<Omit<EncoderResult, keyof Throughput>> {
  const encoder = await browser.open('encoder-bench');
  await encoder.open('wasm');
  const queries = rig.materials.queries.map(({ text }) => text);
  const passages = inputsOf(growDiary(rig.materials.source, BUSY_PASSAGES)).slice(0, BUSY_PASSAGES);

  const runs: number[] = [];
  for (const passage of [...passages, ...passages]) runs.push(await encoder.passageMs(passage));
  const queryMs: Record<string, number> = {};
  for (const query of queries) queryMs[query] = await encoder.queryMs(query);
  const busyMs = await encoder.queriesWhileBusyMs(queries, passages, poolSize);
  const waits = queries.map((query, at) => (busyMs[at] as number) - (queryMs[query] as number));
  return {
    queryMs,
    longestRunMs: Math.max(...runs.slice(passages.length)),
    longestWaitMs: Math.max(...waits),
  };
}

export async function measureEncoder(rig: Rig): Promise<EncoderResult> {
  console.error('Indexing beside Transformers.js…');
  rig.server.encoder = 'real';
  const { peer: _peer, ...throughput } = await Browser.using(rig, 'encoder', (browser) =>
    measureThroughput(browser, rig.materials.source, ON_WASM),
  );
  const latency = await Browser.using(rig, 'encoder', (browser) =>
    measureLatency(browser, rig, throughput.threads),
  );
  return { ...throughput, ...latency };
}
