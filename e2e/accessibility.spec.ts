import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expectScreen } from '../tools/stress/steps.ts';
import { goTo, importRows, search, withoutModel, writeEntry } from './support/diary.ts';
import { FOREIGN_ENTRIES } from './support/foreign-entries.ts';
import { importSmallDiary } from './support/small-diary.ts';
import { expect, test } from './support/test.ts';

const LAPTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };

const THEMES = ['light', 'dark'] as const;
/** The laptop comes last, since the tests get about by its side bar. */
const VIEWS = [PHONE, LAPTOP].flatMap((viewport) => THEMES.map((colorScheme) => ({ viewport, colorScheme })));

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const mainLink = (page: Page, name: string | RegExp) =>
  page.getByRole('main').getByRole('link', { name }).first();

async function audit(page: Page, screen: string) {
  await expect(page.getByText('Loading…')).toHaveCount(0);
  await expect(page.locator('main'), screen).toHaveCount(1);
  await expect(page.locator('h1'), screen).toHaveCount(1);
  for (const { colorScheme, viewport } of VIEWS) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize(viewport);
    const { violations, passes } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(
      passes.map(({ id }) => id),
      'rules that found something to check',
    ).toContain('color-contrast');
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(findings, `${screen}, ${colorScheme}, ${viewport.width} px`).toEqual([]);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect.soft(overflow, `${screen} scrolls sideways at ${viewport.width} px`).toBeLessThanOrEqual(0);
  }
}

async function visit(page: Page, name: string) {
  await goTo(page, name);
  await page.getByRole('heading', { level: 1, name }).waitFor();
  await audit(page, name);
}

async function auditDialog(page: Page, opener: string | RegExp) {
  await button(page, opener).click();
  await page.getByRole('dialog').waitFor();
  await audit(page, `the dialog of ${opener}`);
  await page.keyboard.press('Escape');
}

test.beforeEach(({ context }) => withoutModel(context));

test('every screen passes axe in both themes, and fits 360 px', async ({ page }) => {
  await page.goto('./');
  await button(page, 'Try a sample diary').waitFor();
  await audit(page, 'the empty diary');
  await importSmallDiary(page);
  await audit(page, 'Import');

  await writeEntry(
    page,
    `# Tea with Priya\n\n- [x] ${'unbroken'.repeat(20)}\n\n| a | b |\n|---|---|\n| 1 | 2 |`,
  );
  await audit(page, 'Write');
  await auditDialog(page, /Change the date/);
  await button(page, 'Done').click();
  await page.getByRole('table').waitFor();
  await audit(page, 'an entry');
  await button(page, 'Delete').click();
  await expectScreen(page, 'Import');
  await visit(page, 'Trash');

  await goTo(page, 'Search');
  await mainLink(page, /2023/).waitFor();
  await audit(page, 'the first screen');
  await search(page, 'Priya in York in June 2022');
  await button(page, 'Why this result?').first().click();
  await button(page, 'Filters').click();
  await audit(page, 'results');
  await (await search(page, 'picnic')).filter({ hasText: 'Sunday?' }).getByRole('link').click();
  await page.getByText('It was not').waitFor();
  await audit(page, 'a chat’s day');

  for (const [screen, name] of [
    ['People', 'Priya'],
    ['Places', 'Lisbon'],
  ] as const) {
    await visit(page, screen);
    await mainLink(page, name).click();
    await page.getByRole('heading', { level: 1, name }).waitFor();
    await audit(page, name);
  }
  for (const screen of ['Timeline', 'Calendar', 'Teach', 'Export', 'Settings']) await visit(page, screen);
  await auditDialog(page, 'Shortcuts');
});

test('on a phone, the screens beyond the tab bar are under More', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto('./nowhere');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('No such page');
  await button(page, 'More').click();
  await page.getByRole('dialog').getByRole('link', { name: 'Trash' }).click();
  await expect(page.getByText('The trash is empty')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('on a phone, the first result is in the top half, and the tools unfold', async ({ page }) => {
  await importSmallDiary(page);
  // A search in their language brings an offer of a pack, which must not push the result down.
  await importRows(page, FOREIGN_ENTRIES);
  await goTo(page, 'Search');
  await page.setViewportSize(PHONE);
  const results = await search(page, 'der Wagen sprang nicht an');
  await button(page, 'Sort and filter').waitFor();
  await button(page, 'Switch on Other languages').waitFor();
  // Less the room taken by the notice that this test has no model.
  const notice = await page.getByRole('status').filter({ hasText: 'could not be loaded' }).boundingBox();
  expect((await results.first().boundingBox())!.y - notice!.height).toBeLessThan(PHONE.height / 2);
  await button(page, 'Sort and filter').click();
  await page.getByRole('radio', { name: 'Oldest' }).check();
  await button(page, 'Sort and filter').click();
  await expect(button(page, 'Sort and filter (on)')).toBeVisible();
  await expect(page.getByRole('radio', { name: 'Oldest' })).toBeHidden();
});
