import { goTo, withoutModel } from './support/diary.ts';
import { importSmallDiary } from './support/small-diary.ts';
import { expect, test } from './support/test.ts';

test('an entry, a person and a period can be kept out of On this day, and let back in', async ({
  page,
  context,
}) => {
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const cards = page.getByRole('region', { name: 'On this day' }).getByRole('listitem');
  const keptOut = page.getByRole('region', { name: 'Kept out' }).getByRole('listitem');
  const openMenu = (text: string) =>
    cards.filter({ hasText: text }).getByRole('button', { name: 'Keep out' }).click();

  await withoutModel(context);
  await page.clock.setFixedTime('2025-06-10T12:00:00Z');
  await importSmallDiary(page);
  await goTo(page, 'Search');
  await expect(cards).toContainText(['2 years ago', '3 years ago', '4 years ago']);

  await openMenu('Coffee');
  await button('Entries with Priya').click();
  await expect(cards).toHaveText([/Swam/]);
  await button('Undo').click();
  await expect(cards).toHaveCount(3);

  await openMenu('Swam');
  await button('This entry').click();
  await openMenu('Coffee');
  await button('A period…').click();
  await expect(page.getByLabel('First day')).toHaveValue('2021-06-01');
  await page.getByLabel('Last day').fill('2021-05-01');
  await button('Keep it out').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('That period ends before it begins.');
  await page.getByLabel('Last day').fill('2021-12-31');
  await page.keyboard.press('Enter');
  await expect(cards).toHaveText([/Walked the walls/]);

  await goTo(page, 'Settings');
  await button('Keep out a person').click();
  await page.getByRole('option', { name: 'William' }).click();
  await expect(keptOut).toContainText(['William', '1 Jun 2021 – 31 Dec 2021', '10 June 2023']);
  await page.goto('./');
  await expect(page.getByText('Nothing from 10 June in earlier years.')).toBeVisible();

  await goTo(page, 'Settings');
  await button(/Let back in: 1 Jun 2021/).click();
  await goTo(page, 'Search');
  await expect(cards).toHaveText([/Coffee/]);
});
