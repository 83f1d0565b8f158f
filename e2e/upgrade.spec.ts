import { APP_DIR } from '../tools/app/build.ts';
import { appListener } from '../tools/serve/files.ts';
import { listenLocally } from '../tools/serve/server.ts';
import { goTo, importRows, search, waitForIndexing } from './support/diary.ts';
import { logIndexing } from './support/indexing-log.ts';
import { BY_MEANING, SIX_ENTRIES } from './support/six-entries.ts';
import { expect, test } from './support/test.ts';

const EARLIER_APP = process.env.WHENABOUTS_EARLIER_DIST;

test('after an update from an earlier release, no weights are downloaded and nothing is embedded again', async ({
  page,
}) => {
  test.skip(!EARLIER_APP, 'WHENABOUTS_EARLIER_DIST does not name the build of an earlier release.');
  let app = EARLIER_APP;
  const requested: string[] = [];
  const host = await listenLocally((request, response) => {
    requested.push(request.url);
    appListener({ app })(request, response);
  }, 0);
  const phases = await logIndexing(page);
  await page.goto(host.url);
  await expect(page.getByText('Ready offline')).toBeVisible();
  await importRows(page, SIX_ENTRIES);
  await waitForIndexing(page);
  expect(requested).toContainEqual(expect.stringContaining('/models/weights-'));

  app = APP_DIR;
  requested.length = 0;
  await goTo(page, 'Settings');
  await page.getByRole('button', { name: 'Check for updates' }).click();
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Update now' }).click()]);
  await expect((await search(page, BY_MEANING.query)).first()).toContainText(BY_MEANING.finds);
  await expect(page.getByText('Ready offline')).toBeVisible();
  await waitForIndexing(page);
  expect(requested).toContain('/models/text/manifest.json');
  expect(requested.filter((path) => /\/models\/(?!reader-|.*\.onnx$).*-|\.wasm$/.test(path))).toEqual([]);
  const heard = await phases();
  expect(heard).toContain('done');
  expect(heard).not.toContain('embedding');
  await host.close();
});
