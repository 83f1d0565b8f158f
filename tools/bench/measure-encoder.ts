import type { DiaryRow } from '../../src/formats/jsonl.ts';
import { Browser, type Rig } from './browser.ts';
import { growDiary, inputsOf } from './corpus.ts';
import { toJsonLines } from './materials.ts';
import type { EncoderResult } from './results.ts';
import { median } from './statistics.ts';

/** One more round comes first, to warm both up. */
const ROUNDS = 5;
const PASSAGES_PER_ROUND = 48;
const PEER_BATCH_SIZES = [1, 8];
const BUSY_PASSAGES = 8;

type Throughput = Pick<
  EncoderResult,
  'threads' | 'passagesPerSecond' | 'peerPassagesPerSecond' | 'peerBatchSize'
>;

/** Separate stretches of the diary, none of whose passages has been embedded before. */
export function rounds(source: DiaryRow[]): DiaryRow[][] {
  const stretches: DiaryRow[][] = [];
  for (let used = 0, passages = 0; stretches.length <= ROUNDS; ) {
    const rows = growDiary(source, passages + PASSAGES_PER_ROUND);
    stretches.push(rows.slice(used));
    used = rows.length;
    passages = inputsOf(rows).length;
  }
  return stretches;
}

/** Ours is the whole of the app's indexing, storing included. The peer only embeds the same strings. */
async function measureThroughput(browser: Browser, source: DiaryRow[]): Promise<Throughput> {
  const engine = await browser.open('engine-bench');
  const threads = await engine.ready();
  const peer = await browser.open('transformers-bench');
  await peer.open(threads);

  const ours: number[] = [];
  const peers = PEER_BATCH_SIZES.map((batchSize) => ({ batchSize, rates: [] as number[] }));
  for (const rows of rounds(source)) {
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
  return { threads, passagesPerSecond: median(ours.slice(1)), ...best };
}

async function measureLatency(
  browser: Browser,
  rig: Rig,
  threads: number,
): Promise<Omit<EncoderResult, keyof Throughput>> {
  const encoder = await browser.open('encoder-bench');
  await encoder.open(threads);
  const queries = rig.materials.queries.map(({ text }) => text);
  const passages = inputsOf(growDiary(rig.materials.source, BUSY_PASSAGES)).slice(0, BUSY_PASSAGES);

  const runs: number[] = [];
  for (const passage of [...passages, ...passages]) runs.push(await encoder.passageMs(passage));
  const queryMs: Record<string, number> = {};
  for (const query of queries) queryMs[query] = await encoder.queryMs(query);
  const busyMs = await encoder.queriesWhileBusyMs(queries, passages);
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
  const throughput = await Browser.using(rig, 'encoder', (browser) =>
    measureThroughput(browser, rig.materials.source),
  );
  const latency = await Browser.using(rig, 'encoder', (browser) =>
    measureLatency(browser, rig, throughput.threads),
  );
  return { ...throughput, ...latency };
}
