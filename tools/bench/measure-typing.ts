import { type App, Browser, type Rig } from './browser.ts';
import { growDiary } from './corpus.ts';
import { toJsonLines } from './materials.ts';
import type { EncoderResult, Typing } from './results.ts';
import { median, percentile } from './statistics.ts';

/** Enough to keep a fast machine indexing until the typing is over. */
const BACKLOG_PASSAGES = 4000;
/** Before the last letter, long enough for indexing to take up its work again. */
const PAUSE_MS = 400;

/** Times the last letter of each query, typed with a real key press into the real app. Gives the 95th percentiles. */
async function typeAll(app: App, queries: string[]): Promise<Record<'first' | 'full', number>> {
  const times: Record<'first' | 'full', number>[] = [];
  for (const query of queries) {
    const letters = Array.from(query);
    const last = letters.pop() as string;
    await app.search(letters.join(''));
    await app.page.waitForTimeout(PAUSE_MS);
    await app.expectKey(query);
    await app.page.keyboard.type(last);
    times.push(await app.keyToPaintMs());
  }
  const slowest = (stage: 'first' | 'full'): number =>
    percentile(
      times.map((each) => each[stage]),
      0.95,
    );
  return { first: slowest('first'), full: slowest('full') };
}

function backlog(rig: Rig): string {
  const rows = growDiary(rig.materials.source, BACKLOG_PASSAGES);
  return toJsonLines(rows.map((row) => ({ ...row, id: `backlog-${row.id}`, place: 'Backlog' })));
}

/** Runs the real encoder, and leaves the profile with passages waiting to be embedded. */
export function measureTyping(rig: Rig, profile: string, encoder: EncoderResult): Promise<Typing> {
  rig.server.encoder = 'real';
  const queries = Object.keys(encoder.queryMs).filter((query) => /[a-z\d]$/i.test(query));
  const encodingMs = queries.map((query) => encoder.queryMs[query] as number);

  return Browser.using(rig, profile, async (browser) => {
    const atRest = await browser.openApp();
    const times = await typeAll(atRest, queries);
    await atRest.page.close();

    const engine = await browser.open('engine-bench');
    await engine.ready();
    await engine.importPaused(backlog(rig));
    await engine.resume();
    await engine.page.close();

    const busy = await browser.openApp();
    await busy.search('the first search loads the model');
    await busy.takeLongTasksMs();
    const busyTimes = await typeAll(busy, queries);
    const longTasks = (await busy.takeLongTasksMs()).length;
    if ((await busy.page.getByRole('progressbar').count()) === 0)
      throw new Error('Indexing ended before the typing did.');

    return {
      encoderMs: median(encodingMs),
      keyToPaintMs: times.first,
      keyToFullPaintMs: times.full,
      shareOfAllowance: times.first / (2 * median(encodingMs)),
      keyToPaintWhileIndexingMs: busyTimes.first,
      longTasks,
    };
  });
}
