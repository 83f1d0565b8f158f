import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Activity } from './activities.ts';
import type { Victim } from './browser.ts';
import type { Promises } from './promises.ts';
import { downloadBackup, follow, lockHeading, unlock } from './steps.ts';

/** A few kills should fall just after the app has confirmed, where a false "saved" would show. */
const LATEST_KILL = 1.15;

export interface Kill {
  activity: string;
  delayMs: number;
  wasUnfinished: boolean;
}

export async function enter(page: Page): Promise<void> {
  await lockHeading(page).or(page.getByRole('navigation')).waitFor();
  if (await lockHeading(page).isVisible()) await unlock(page);
  await page.getByRole('navigation').waitFor();
}

/** Throws if anything confirmed is missing from the diary, or the last of it cannot be found by search. */
export async function check(page: Page, promises: Promises): Promise<void> {
  await follow(page, 'Settings');
  const problems = await promises.brokenIn(await downloadBackup(page));
  if (problems.length > 0)
    throw new Error(`${problems.length} problems:\n${problems.slice(0, 20).join('\n')}`);
  const marker = [...promises.texts.keys()].at(-1);
  if (marker === undefined) return;
  await follow(page, 'Search');
  await page.getByRole('searchbox').fill(marker);
  await page.getByRole('article').filter({ hasText: marker }).waitFor();
}

/** Runs an activity to its end. Returns how many milliseconds the storing took. */
export async function complete(page: Page, activity: Activity, promises: Promises): Promise<number> {
  const work = await activity(page, promises);
  const startedAt = performance.now();
  await work.finish();
  return performance.now() - startedAt;
}

/** Starts an activity that takes about `durationMs`, and kills the browser somewhere in it. */
export async function interrupt(
  victim: Victim,
  activity: Activity,
  promises: Promises,
  durationMs: number,
): Promise<Kill> {
  const work = await activity(victim.page, promises);
  // Squared, because the measured time ends with the page redrawing, after the storing is over.
  const delayMs = Math.round(Math.random() ** 2 * durationMs * LATEST_KILL);
  const isFinished = work.finish().then(
    () => true,
    () => false,
  );
  await sleep(delayMs);
  await victim.kill();
  return { activity: work.name, delayMs, wasUnfinished: !(await isFinished) };
}
