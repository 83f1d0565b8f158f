import { messageOf } from '../../src/base/errors.ts';
import { Browser, type Rig } from './browser.ts';
import type { Query } from './materials.ts';
import type { Failure, Figures } from './results.ts';
import { median } from './statistics.ts';
import type { Subject } from './subjects.ts';

const OPEN_ROUNDS = 3;
/** The first few queries only warm the code up. */
const WARM_UP_QUERIES = 3;

interface Tally {
  subject: Subject;
  problem: string | null;
  openMs: number[];
  queryMs: number[];
  memoryBytes: number;
}

export function failureOf(error: unknown): Failure {
  return { problem: messageOf(error).split('\n')[0] ?? '' };
}

/** Gives each subject a turn. One that fails sits out the rest. */
async function inTurn(tallies: Tally[], work: (tally: Tally) => Promise<unknown>): Promise<void> {
  for (const tally of tallies.filter(({ problem }) => problem === null)) {
    await work(tally).catch((error: unknown) => Object.assign(tally, failureOf(error)));
  }
}

async function timeOpening(rig: Rig, tallies: Tally[]): Promise<void> {
  const { queries } = rig.materials;
  for (let round = 0; round < OPEN_ROUNDS; round++) {
    await inTurn(tallies, (tally) =>
      Browser.using(rig, tally.subject.profile, async (browser) => {
        const visit = await tally.subject.visit(browser, queries[round] as Query);
        tally.openMs.push(visit.openMs);
        if (round < OPEN_ROUNDS - 1) return;
        for (const query of queries.slice(-WARM_UP_QUERIES)) await visit.search(query);
        tally.memoryBytes = await visit.memoryBytes();
      }),
    );
  }
}

async function timeQueries(rig: Rig, tallies: Tally[]): Promise<void> {
  const { queries } = rig.materials;
  const browsers: Browser[] = [];
  const askers = new Map<Tally, (query: Query) => Promise<number>>();
  try {
    await inTurn(tallies, async (tally) => {
      const browser = await Browser.launch(rig, tally.subject.profile);
      browsers.push(browser);
      askers.set(tally, await tally.subject.prepare(browser, queries[0] as Query));
    });
    // Each query is asked once, so that no cache of results can help.
    for (const query of queries) {
      await inTurn(tallies, async (tally) =>
        tally.queryMs.push(await (askers.get(tally)?.(query) as Promise<number>)),
      );
    }
  } finally {
    await Promise.all(browsers.map((browser) => browser.close()));
  }
}

/** Measures the subjects in alternation, so that a machine that speeds up or slows down favours none. */
export async function compare(rig: Rig, subjects: Subject[]): Promise<Map<Subject, Figures | Failure>> {
  const tallies = subjects.map(
    (subject): Tally => ({ subject, problem: null, openMs: [], queryMs: [], memoryBytes: 0 }),
  );
  await timeOpening(rig, tallies);
  await timeQueries(rig, tallies);
  return new Map(tallies.map((tally) => [tally.subject, outcomeOf(tally)]));
}

function outcomeOf({ problem, openMs, queryMs, memoryBytes }: Tally): Figures | Failure {
  if (problem !== null) return { problem };
  return { queryMs: median(queryMs.slice(WARM_UP_QUERIES)), openMs: median(openMs), memoryBytes };
}
