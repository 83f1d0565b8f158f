import { goTo, withoutModel } from './support/diary.ts';
import { expect, test } from './support/test.ts';

test.use({ serviceWorkers: 'block' });
test.beforeEach(({ context }) => withoutModel(context));

test('a browser that is too old is told what it lacks, and no engine starts', async ({ page }) => {
  await page.addInitScript('delete IDBFactory.prototype.databases');
  await page.goto('./');
  await expect(page.getByRole('main')).toContainText(/lacks a list of its databases.*Firefox 126/);
  expect(page.workers()).toEqual([]);
});

test('a system language that is no locale breaks no screen', async ({ page }) => {
  await page.addInitScript(`Object.defineProperties(Navigator.prototype, {
    language: { get: () => 'C' }, languages: { get: () => ['C'] },
  })`);
  await goTo(page, 'Write');
  await expect(page.getByRole('textbox', { name: 'Entry text' })).toBeVisible();
});
