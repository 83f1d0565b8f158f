import type { Page } from '@playwright/test';
import { findChromium } from '../tools/chromium.ts';
import { button, lockHeading, PASSPHRASE, startTurningLockOn, unlock } from '../tools/stress/steps.ts';
import { expectAccessible } from './support/accessible.ts';
import { goTo, withoutModel } from './support/diary.ts';
import { tablesWith } from './support/stored-data.ts';
import { editor, expectSaved, openTab } from './support/tabs.ts';
import { expect, test } from './support/test.ts';

test.use({ launchOptions: { executablePath: findChromium(), args: ['--use-fake-device-for-media-stream'] } });

declare global {
  interface Window {
    tracks: MediaStreamTrack[];
  }
}

test.beforeEach(async ({ context }) => {
  await withoutModel(context);
  await context.addInitScript(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async (asked) => {
      const stream = await open(asked);
      window.tracks.push(...stream.getTracks());
      return stream;
    };
  });
});

const microphones = (page: Page) => page.evaluate(() => window.tracks.map(({ readyState }) => readyState));

async function record(page: Page, seconds: number) {
  await button(page, 'Record').click();
  await expect(page.getByText('Recording…')).toBeVisible();
  await expect
    .poll(async () => Number((await page.getByRole('timer').innerText()).slice(2)))
    .toBeGreaterThanOrEqual(seconds);
}

/** The length of the last recording on the page, once it has played. */
function playedSeconds(page: Page) {
  return page
    .locator('audio')
    .last()
    .evaluate(async (audio: HTMLAudioElement) => {
      audio.muted = true;
      await audio.play();
      return audio.duration;
    });
}

test('an entry can be spoken, once the microphone is allowed', async ({ page, context }) => {
  await goTo(page, 'Write');
  await context.grantPermissions([]);
  await button(page, 'Record').click();
  await expect(page.getByRole('alert')).toContainText('The microphone is not allowed here');

  await context.grantPermissions(['microphone']);
  await record(page, 1);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expectAccessible(page);
  await button(page, 'Stop recording').click();
  await expectSaved(page);
  expect(await microphones(page)).toEqual(['ended']);

  await record(page, 1);
  await page.evaluate(() => window.tracks.at(-1)?.stop());
  await expect(page.getByRole('alert')).toContainText('The microphone was disconnected');
  await expectSaved(page);

  await record(page, 1);
  await button(page, 'Done').click();
  await expect(page).toHaveURL(/\/entry\//);
  await expect(page.locator('audio')).toHaveCount(3);
  expect(await playedSeconds(page)).toBeGreaterThan(0.5);
  expect(await microphones(page)).toEqual(['ended', 'ended', 'ended']);
  await goTo(page, 'Timeline');
  await expect(page.getByText('3 recordings')).toBeVisible();
});

test('a recording is under the lock, and survives locking and a closed tab', async ({ page, context }) => {
  await context.grantPermissions(['microphone']);
  await goTo(page, 'Settings');
  await startTurningLockOn(page);
  await button(page, 'Lock now').waitFor();
  const other = await openTab(context, './settings');
  await button(other, 'Lock now').waitFor();

  await goTo(page, 'Write');
  await editor(page).fill('By the river.');
  await record(page, 1);
  await button(other, 'Lock now').click();
  await lockHeading(page).waitFor();
  await expect.poll(() => microphones(page)).toEqual(['ended']);
  await expect(page.locator('audio')).toHaveCount(0);
  await unlock(page, PASSPHRASE);
  await expect(page.locator('audio')).toHaveCount(1);

  const address = page.url().replace('/write/', '/entry/');
  await record(page, 4);
  // Every MP4 starts with this word.
  expect(await tablesWith(page, 'ftyp')).toEqual([]);
  await page.close();
  await expect(other.getByText('A recording was interrupted')).toBeVisible();
  const reader = await openTab(context, address);
  await expect(reader.locator('audio')).toHaveCount(2);
  const seconds = await playedSeconds(reader);
  expect(seconds).toBeGreaterThan(1);
  expect(seconds).toBeLessThan(Number.POSITIVE_INFINITY);
});
