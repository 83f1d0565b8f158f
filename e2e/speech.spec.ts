import { readFile } from 'node:fs/promises';
import { expectAccessible } from './support/accessible.ts';
import { goTo, search, waitForIndexing, writeEntry } from './support/diary.ts';
import { handOver } from './support/media.ts';
import { expect, test } from './support/test.ts';

const SPEECH_FILE = /models\/speech/;
const SLOWLY = { timeout: 5 * 60_000 };

test('a word that is only spoken is found offline, played from its moment, and corrected', async ({
  page,
  context,
}) => {
  const requested: string[] = [];
  context.on('request', (request) => SPEECH_FILE.test(request.url()) && requested.push(request.url()));
  const memo = await readFile('src/models/speech/fixtures/memo.m4a');
  const transcript = page.getByRole('group', { name: 'Transcript of memo.m4a' });
  const toggle = page.getByRole('switch', { name: 'Speech', exact: true });
  async function attach(name: string, buffer: Buffer) {
    await handOver(page, 'drop', { name, mimeType: 'audio/mp4', buffer });
    await expect(page.getByRole('button', { name: `Remove ${name}` })).toBeVisible();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  }

  // A phone that dies while recording leaves a file without its index.
  await writeEntry(page, 'The battery died.');
  await attach('cut.m4a', memo.subarray(0, 30));
  await (await search(page, 'battery')).getByRole('link').first().click();
  await expect(page.getByText(/Speech may help\. It takes \d+ MB/)).toBeVisible();
  expect(requested).toEqual([]);
  await page.getByRole('button', { name: 'Switch on Speech' }).click();
  await expect(page.getByText('It is damaged, or is not')).toBeVisible(SLOWLY);
  await goTo(page, 'Settings');
  await expect(page.getByText('Ready offline').first()).toBeVisible();

  await context.setOffline(true);
  await context.route(SPEECH_FILE, (route) => route.abort());
  await page.reload();
  await goTo(page, 'Write');
  await attach('memo.m4a', memo);
  await expect(transcript).toContainText('Remember to buy a new umbrella for the lighthouse', SLOWLY);
  await goTo(page, 'Timeline');
  await expect(page.getByRole('main')).toContainText('Remember to buy');
  await waitForIndexing(page);

  const found = (await search(page, 'lighthouse')).first();
  await expect(found).toContainText('memo.m4a');
  await found.getByRole('link').first().click();
  await expect(transcript).toContainText('Written down by a machine');
  await expect(transcript.locator('mark')).toContainText('lighthouse');
  // The words follow three seconds of silence.
  const playedFrom = () => page.locator('audio').evaluate(({ played }) => played.length && played.start(0));
  await expect.poll(playedFrom).toBeCloseTo(2, 0);
  await expectAccessible(page);

  await transcript.getByRole('button', { name: /^Correct the words/ }).click();
  await page.getByRole('textbox', { name: 'What was said' }).fill('Remember to buy a new parasol.');
  await goTo(page, 'Settings');
  await toggle.uncheck();
  await expect((await search(page, 'parasol')).first()).toContainText('Remember to buy a new parasol.');
});
