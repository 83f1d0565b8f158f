import type { Page } from '@playwright/test';
import { expectScreen } from '../tools/stress/steps.ts';
import { goTo, importRows, type Row, search, waitForIndexing, withoutModel } from './support/diary.ts';
import { BY_MEANING, SIX_ENTRIES } from './support/six-entries.ts';
import { reloadOnceViewHas } from './support/stored-data.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

/** One in each month of 2020 and 2021. */
const SWIMS: Row[] = Array.from({ length: 24 }, (_, at) => ({
  date: `${2020 + Math.floor(at / 12)}-${String((at % 12) + 1).padStart(2, '0')}-15`,
  text: `Swam at the lido before breakfast, visit ${at + 1}.`,
}));

test('results explain themselves, and an entry leads on to related ones', async ({ page }) => {
  await importRows(page, SIX_ENTRIES);
  await waitForIndexing(page);
  const results = await search(page, BY_MEANING.query);
  await expect(results.first()).toContainText(BY_MEANING.finds);

  await search(page, 'fireworks with Priya in November 2021');
  const best = results.first();
  await expect(best.locator('mark')).toContainText(['Fireworks', 'Priya']);
  await expect(best).toContainText(/When .*Who Priya/);
  await expect(best).not.toContainText(/score|embedding/i);
  await best.getByRole('button', { name: 'Why this result?' }).click();
  await expect(best.getByRole('table', { name: /score/ }).getByRole('row').first()).toBeVisible();
  await expect(best.getByRole('table', { name: /ask about/ }).getByRole('rowheader')).toHaveText([
    'When',
    'Where',
    'Who',
    'What',
  ]);

  const chips = page.getByRole('group', { name: 'Understood in your search' });
  await chips.getByRole('button', { name: 'Remove Priya' }).click();
  await expect(chips).not.toContainText('Priya');
  await expect(chips).toContainText('2021');
  await button(page, 'Put back').click();
  await expect(chips).toContainText('Priya');

  await search(page, 'qzxv wkjh');
  await expect(page.getByText(/^Nothing matches/)).toBeVisible();
  await search(page, '🌊');
  await search(page, '海に行った');
  await expect(page.getByText('Search by meaning is for English.')).toBeVisible();

  await search(page, 'toffee');
  await best.filter({ hasText: 'toffee' }).getByRole('link').click();
  const related = page.getByRole('region', { name: 'Related memories' });
  await expect(related.getByRole('listitem')).toHaveCount(5);
  await related.getByRole('radio', { name: 'When' }).check();
  await expect(related).toContainText('the same time');
  await related
    .getByRole('listitem')
    .filter({ hasText: 'boiler' })
    .getByRole('button', { name: 'Keep out' })
    .click();
  await button(page, 'This entry').click();
  await expect(related.getByRole('listitem')).toHaveCount(4);
  await expect(related).not.toContainText('boiler');
});

test.describe('by words alone', () => {
  test.beforeEach(async ({ context, page }) => {
    await withoutModel(context);
    await importRows(page, [...SWIMS, ...SIX_ENTRIES]);
  });

  test('matches can be sorted, narrowed to a period, filtered and shown on the calendar', async ({
    page,
  }) => {
    const results = await search(page, 'lido');
    await expect(page.getByText('24 good matches')).toBeVisible();
    await page.getByRole('radio', { name: 'Oldest' }).check();
    await expect(results.first()).toContainText('visit 1.');
    await page.getByRole('radio', { name: 'Newest' }).check();
    await expect(results.first()).toContainText('visit 24.');

    const bars = page.getByRole('img', { name: 'Matches over time' });
    await bars.getByTitle(/^Mar 2020/).dragTo(bars.getByTitle(/^May 2020/));
    await expect(results).toHaveText([/visit 5\./, /visit 4\./, /visit 3\./]);
    await page.getByRole('slider', { name: /^To / }).press('ArrowRight');
    await expect(results).toHaveCount(4);
    await button(page, /^Remove Mar 2020/).click();

    await button(page, 'Filters').click();
    await button(page, 'Starred').click();
    await expect(results).toHaveCount(0);
    await button(page, 'Search the whole diary').click();
    await expect(page.getByText('24 good matches')).toBeVisible();
    await button(page, 'Show in calendar').click();
    await expectScreen(page, 'Calendar');
    await expect(page.getByRole('main')).toContainText(/24 .*lido|lido.*24 /);
  });

  test('Back and reload keep the query and the place in the list, out of the address', async ({ page }) => {
    const results = await search(page, 'lido');
    await button(page, 'Show more').click();
    await expect(results).toHaveCount(24);
    const chosen = results.nth(18);
    await chosen.getByRole('link').click();
    await page.getByRole('link', { name: 'Edit' }).waitFor();
    await expect(page.locator('mark')).toContainText('Swam at the lido');
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);

    await page.goBack();
    await expect(chosen).toBeInViewport();
    await reloadOnceViewHas(page, 'lido');
    await expect(chosen).toBeInViewport();
    await expect(page.getByRole('searchbox')).toHaveValue('lido');
    const kept = await page.evaluate(() =>
      JSON.stringify([location.href, document.title, history.state, sessionStorage, localStorage]),
    );
    expect(kept).not.toContain('lido');
  });

  test('the keyboard alone searches, reads and changes the settings', async ({ page }) => {
    await page.keyboard.press('/');
    await expect(page.getByRole('searchbox')).toBeFocused();
    await page.keyboard.type('lido');
    const links = page.getByRole('article').getByRole('link');
    await expect(page.getByRole('region', { name: 'Results' })).toHaveAttribute('aria-busy', 'false');
    await expect(links).toHaveCount(10);
    for (const key of ['ArrowDown', 'j', 'j', 'k']) await page.keyboard.press(key);
    await expect(links.nth(1)).toBeFocused();
    await page.keyboard.press('Enter');
    await button(page, 'Star').waitFor();
    await page.keyboard.press('s');
    await expect(button(page, 'Star')).toHaveAttribute('aria-pressed', 'true');

    await page.keyboard.press('?');
    await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
    await page.keyboard.press('Escape');
    await page.keyboard.type('gs');
    await page.getByRole('radio', { name: 'Light' }).press('ArrowRight');
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');

    await page.getByRole('radio', { name: 'Southern' }).press('Space');
    await goTo(page, 'Search');
    await expect((await search(page, 'lido in winter 2020')).first()).toContainText(
      /(June|July|August) 2020/,
    );
    await button(page, 'Shortcuts').click();
    await page.getByRole('checkbox', { name: 'Use single keys' }).uncheck();
    await page.reload();
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
    await page.getByRole('searchbox').waitFor();
    await page.keyboard.press('/');
    await expect(page.getByRole('searchbox')).not.toBeFocused();
  });
});
