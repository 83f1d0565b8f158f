import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Browser, databaseBytes, type Rig } from './browser.ts';
import { compare, failureOf } from './compare.ts';
import { measureTyping } from './measure-typing.ts';
import {
  type Building,
  type EncoderResult,
  type Failure,
  type Figures,
  hasFailed,
  type Saving,
  type SizeResult,
} from './results.ts';
import { median } from './statistics.ts';
import { orama, whenabouts } from './subjects.ts';

const PROFILES = { ours: 'ours', locked: 'locked', orama: 'orama' };
const SAVES = 15;
const PARAGRAPH =
  'We spent the morning clearing the shed, and found three tins of paint, a kite, and the missing half of the garden shears behind the mower';

export interface SizePlan {
  size: number;
  withLock: boolean;
  encoder: EncoderResult;
}

export async function measureSize(rig: Rig, { size, withLock, encoder }: SizePlan): Promise<SizeResult> {
  const say = (step: string): void => console.error(`${size.toLocaleString('en')} passages: ${step}…`);
  rig.server.encoder = 'stand-in';
  rig.materials.embedded.length = 0;

  say('importing and indexing');
  const building = await buildOurs(rig, size);
  if (withLock) say('turning the lock on in a copy');
  const unlockMs = withLock ? await lockCopy(rig) : null;
  say('building Orama’s index');
  const peerFailure = await buildOrama(rig, size);

  say('opening and searching');
  const ours = whenabouts(PROFILES.ours, { isLocked: false });
  const locked = whenabouts(PROFILES.locked, { isLocked: true });
  const peer = orama(PROFILES.orama);
  const outcomes = await compare(rig, [ours, ...(withLock ? [locked] : []), ...(peerFailure ? [] : [peer])]);
  const figures = {
    ours: required(outcomes.get(ours)),
    locked: unlockMs === null ? null : { ...required(outcomes.get(locked)), unlockMs },
    orama: peerFailure ?? (outcomes.get(peer) as Figures | Failure),
  };

  say('saving and typing');
  const saving = await measureSaving(rig);
  const typing = await measureTyping(rig, PROFILES.ours, encoder);
  for (const profile of Object.values(PROFILES))
    await rm(join(rig.workDir, profile), { recursive: true, force: true });
  return { size, building, ...figures, saving, typing };
}

/** A peer may fail and be reported. If the app does, there is nothing to report. */
function required(outcome: Figures | Failure | undefined): Figures {
  if (outcome && !hasFailed(outcome)) return outcome;
  throw new Error(`Whenabouts failed in the benchmark: ${outcome?.problem}`);
}

async function buildOurs(rig: Rig, size: number): Promise<Building> {
  const importMs = await Browser.using(rig, PROFILES.ours, async (browser) => {
    const engine = await browser.open('engine-bench');
    await engine.ready();
    return engine.importDiary(size);
  });
  const filled = await Browser.using(rig, PROFILES.ours, async (browser) =>
    (await browser.open('store-bench')).fill(),
  );
  await Browser.using(rig, PROFILES.ours, async (browser) => {
    const engine = await browser.open('engine-bench');
    await engine.ready();
    await engine.resume();
    // This teaches the server which strings the app encodes for the queries, so that later it has them ready.
    for (const { text } of rig.materials.queries) await engine.query(text);
  });
  return { ...filled, importMs, databaseBytes: await databaseBytes(rig, PROFILES.ours) };
}

/** Returns how long the passphrase then takes to check. */
async function lockCopy(rig: Rig): Promise<number> {
  await cp(join(rig.workDir, PROFILES.ours), join(rig.workDir, PROFILES.locked), { recursive: true });
  return Browser.using(rig, PROFILES.locked, async (browser) => {
    const store = await browser.open('store-bench');
    await store.turnLockOn();
    return store.unlock();
  });
}

function buildOrama(rig: Rig, size: number): Promise<Failure | null> {
  const building = Browser.using(rig, PROFILES.orama, async (browser) =>
    (await browser.open('orama-bench')).build(size),
  );
  return building.then(() => null, failureOf);
}

function measureSaving(rig: Rig): Promise<Saving> {
  const { embedded } = rig.materials;
  return Browser.using(rig, PROFILES.ours, async (browser) => {
    const engine = await browser.open('engine-bench');
    await engine.ready();
    const embeddedByRestarts = embedded.length;

    const times: number[] = [];
    for (let day = 1; day <= SAVES; day++)
      times.push((await engine.save(`${PARAGRAPH} on day ${day}.`, null)).tookMs);

    const longText = (middle: string): string =>
      ['first', middle, 'last'].map((word) => `${PARAGRAPH}, ${word}.`).join('\n\n');
    const { memory } = await engine.save(longText('second'), null);
    const beforeEdit = embedded.length;
    await engine.save(longText('afterwards'), memory);
    return { saveMs: median(times), embeddedByRestarts, embeddedByEdit: embedded.length - beforeEdit };
  });
}
