import { button, navigationLink } from '../tools/stress/steps.ts';
import { goTo, withoutModel, writeEntry } from './support/diary.ts';
import { handOver, photoFile } from './support/media.ts';
import { holdWrites } from './support/stored-data.ts';
import { editor, expectSaved, openTab } from './support/tabs.ts';
import { expect, test } from './support/test.ts';

test.beforeEach(({ context }) => withoutModel(context));

test('half-typed names and a date survive, and Back after Done leaves the entry', async ({ page }) => {
  await writeEntry(page, 'The first drive.');
  await page.getByRole('combobox', { name: 'Tags' }).fill('#car #milestone');
  await page.getByRole('combobox', { name: 'People' }).fill('Anna, Ben');
  await expectSaved(page);
  await page.reload();
  for (const name of ['Anna', 'Ben', 'car', 'milestone'])
    await expect(button(page, `Remove ${name}`)).toBeVisible();

  await page.getByRole('button', { name: /Change the date/ }).click();
  await page.getByLabel('Date', { exact: true }).fill('2019-03-31');
  await page.getByRole('radio', { name: 'Month' }).check();
  await page.getByLabel('Which year').press('Control+Enter');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('March 2019');

  await button(page, 'Done').click();
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await editor(page).fill('The first drive, in the rain.');
  await button(page, 'Done').click();
  await expect(page).toHaveURL(/\/entry\//);
  await button(page, 'Back').click();
  await expect(page.getByRole('searchbox')).toBeVisible();
});

test('a file being stored holds up reloading and leaving, and can be erased later', async ({ page }) => {
  await writeEntry(page, 'The harbour.');
  const photo = await photoFile(page);
  await editor(page).click();
  const release = await holdWrites(page);
  await handOver(page, 'paste', photo);
  await expect(page.getByText('Saving…')).toBeVisible();
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();

  await button(page, 'Done').click();
  await navigationLink(page, 'Search').click();
  await release();
  await page.getByRole('region', { name: 'Recent' }).getByRole('listitem').getByRole('link').click();
  await expect(page.getByRole('img', { name: 'harbour.jpg' })).toBeVisible();

  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await expect(editor(page)).toBeFocused();
  await handOver(page, 'paste', { ...photo, name: 'private.jpg' });
  const offers = page.getByRole('group', { name: 'From your photo' });
  await offers.waitFor();
  await button(page, 'Remove private.jpg').click();
  await expect(offers).toBeHidden();
  await button(page, 'Earlier versions').click();
  await button(page, 'Erase private.jpg').click();
  await button(page, 'Erase for good').click();
  await expect(page.getByText('Erased private.jpg.')).toBeAttached();
  await expect(button(page, 'Erase private.jpg')).toBeHidden();
});

test('text on screen outlasts its deletion in another tab, and an emptied entry goes to the trash', async ({
  page,
  context,
}) => {
  await writeEntry(page, 'Only here.');
  await expect(page).toHaveURL(/\/write\/./);
  const other = await openTab(context, page.url().replace('/write/', '/entry/'));
  await button(other, 'Delete').click();
  await expect(other.getByRole('searchbox')).toBeVisible();
  await goTo(other, 'Trash');
  await button(other, 'Empty the trash').click();
  await button(other.getByRole('dialog'), 'Empty the trash').click();
  await expect(page.getByText('Not saved')).toBeVisible();
  await button(page, 'Done').click();
  await expect(page).toHaveURL(/\/entry\//);
  await expect(page.getByRole('main')).toContainText('Only here.');

  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await editor(page).fill('');
  await button(page, 'Done').click();
  await expect(button(other, 'Restore')).toBeVisible();
});
