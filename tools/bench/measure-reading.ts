import { chunk } from 'es-toolkit';
import type { DiaryRow } from '../../src/formats/jsonl.ts';
import { Browser, type Stage } from './browser.ts';
import { queriesFor } from './corpus.ts';
import { toJsonLines } from './materials.ts';
import { rounds } from './measure-encoder.ts';
import type { ReadingResult } from './results.ts';
import { median } from './statistics.ts';

/** Longer than indexing holds off after a search. */
const PAUSE_MS = 400;

/** Indexing and checking take turns, so that both meet the same load. No query is asked twice, as readings are kept. */
export function measureReading(stage: Stage, source: DiaryRow[]): Promise<ReadingResult> {
  console.error('Checking queries beside indexing…');
  stage.server.encoder = 'real';
  const stretches = rounds(source);
  const queries = [...new Set(queriesFor(source))];
  const asked = chunk(queries, Math.ceil(queries.length / stretches.length));

  return Browser.using(stage, 'reading', async (browser) => {
    const engine = await browser.open('engine-bench');
    await engine.ready();
    const passageMs: number[] = [];
    const checks: (number | null)[][] = [];
    for (const [round, rows] of stretches.entries()) {
      await engine.importPaused(toJsonLines(rows));
      const waiting = await engine.waitingPassages();
      await engine.page.waitForTimeout(PAUSE_MS);
      passageMs.push((await engine.finishIndexing()) / waiting);
      const times: (number | null)[] = [];
      for (const query of asked[round] ?? []) times.push(await engine.checkMs(query));
      checks.push(times);
    }
    // The first round warms both up.
    const checkMs = checks
      .slice(1)
      .flat()
      .filter((ms) => ms !== null);
    if (checkMs.length === 0) throw new Error('The reader checked none of the queries.');
    return { checkMs: median(checkMs), tenPassagesMs: 10 * median(passageMs.slice(1)) };
  });
}
