// Kills its own browser at random moments, and checks after each restart that nothing confirmed is lost.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/base/errors.ts';
import { ensureBuild } from '../app/build.ts';
import { serveApp } from '../serve/server.ts';
import { ACTIVITIES, type Activity } from './activities.ts';
import { launch } from './browser.ts';
import { Promises } from './promises.ts';
import { check, complete, enter, interrupt, type Kill } from './round.ts';

const { write, importFile, restore, switchLock } = ACTIVITIES;

/** The life of one profile. It begins with a restore into an empty diary, and is short enough to stay small. */
const LIFE: { before?: Activity; killed: Activity; isLockOn?: boolean }[] = [
  { killed: restore },
  { before: restore, killed: importFile },
  { before: importFile, killed: switchLock, isLockOn: false },
  { killed: write },
  { killed: switchLock, isLockOn: false },
  { killed: importFile, isLockOn: true },
  { killed: write, isLockOn: true },
  { killed: restore, isLockOn: true },
  { killed: switchLock, isLockOn: true },
  { before: write, killed: write },
];

/** Until an activity has been timed on this machine. */
const GUESSED_DURATION_MS = 1000;

const durationsMs = new Map<Activity, number>();
const kills: Kill[] = [];

async function visit(
  profile: string,
  url: string,
  promises: Promises,
  round?: (typeof LIFE)[number],
): Promise<void> {
  const victim = await launch(profile, url);
  try {
    await enter(victim.page);
    await check(victim.page, promises);
    if (!round) return;
    const needsSwitch = round.isLockOn !== undefined && round.isLockOn !== promises.isLockOn;
    for (const activity of [round.before, needsSwitch && switchLock]) {
      if (activity) durationsMs.set(activity, await complete(victim.page, activity, promises));
    }
    const kill = await interrupt(
      victim,
      round.killed,
      promises,
      durationsMs.get(round.killed) ?? GUESSED_DURATION_MS,
    );
    console.error(`${kills.push(kill)}: killed ${kill.delayMs} ms into ${kill.activity}`);
  } finally {
    await victim.close();
  }
}

/** Returns how many entries were confirmed. After a failure the profile is kept, to be looked at. */
async function live(url: string, rounds: number): Promise<number> {
  const profile = await mkdtemp(join(tmpdir(), 'whenabouts-stress-'));
  const promises = new Promises();
  try {
    for (const round of LIFE.slice(0, rounds)) await visit(profile, url, promises, round);
    await visit(profile, url, promises);
  } catch (error) {
    throw new Error(
      `Failed after kill ${kills.length}, with the profile ${profile} at ${url}.\n${messageOf(error)}`,
    );
  }
  await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  return promises.texts.size;
}

function printSummary(confirmedCount: number): void {
  for (const activity of new Set(kills.map((kill) => kill.activity))) {
    const during = kills.filter((kill) => kill.activity === activity);
    const unfinished = during.filter((kill) => kill.wasUnfinished);
    console.log(`${activity}: ${during.length} kills, ${unfinished.length} before it had finished`);
  }
  console.log(`${kills.length} kills, ${confirmedCount} confirmed entries, none lost.`);
}

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '100' } } });
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number, 1 or more.');

const server = await serveApp({ app: await ensureBuild() }, 0);
try {
  let confirmedCount = 0;
  while (kills.length < rounds) confirmedCount += await live(server.url, rounds - kills.length);
  printSummary(confirmedCount);
} finally {
  await server.close();
}
