import type { BrowserContext, Page } from '@playwright/test';
import { follow } from '../../tools/stress/steps.ts';
import { expect } from './test.ts';

export interface Row {
  date: string | null;
  text: string;
  place?: string;
  author?: string;
}

/** Indexing a whole diary on a busy machine takes minutes. */
const INDEXING_TIMEOUT_MS = 8 * 60_000;

/** Keeps the model from loading, which spares the processor in tests that need no search by meaning. */
export async function withoutModel(context: BrowserContext) {
  await context.route(/\/models\/(?!manifest)|\/ort-[^/]*\.wasm$/, (route) => route.abort());
}

export function jsonLines(rows: Row[]) {
  const lines = rows.map((row, at) => JSON.stringify({ id: `row-${at}`, scope: 'diary', ...row }));
  return { name: 'memories.jsonl', mimeType: 'application/jsonl', buffer: Buffer.from(lines.join('\n')) };
}

/** Follows a link of the navigation to its screen, opening the app first if the page is blank. */
export async function goTo(page: Page, name: string) {
  if (page.url() === 'about:blank') await page.goto('./');
  await follow(page, name);
}

export async function importFile(page: Page, file: Parameters<Page['setInputFiles']>[1]) {
  await goTo(page, 'Import');
  await page.locator('input[type=file]').first().setInputFiles(file);
  await page.getByRole('button', { name: /^Import [\d,]+ / }).click();
  await expect(page.getByRole('heading', { name: /^Imported/ })).toBeVisible();
}

export function importRows(page: Page, rows: Row[]) {
  return importFile(page, jsonLines(rows));
}

export async function addSample(page: Page) {
  await page.goto('./');
  await page.getByRole('button', { name: 'Try a sample diary' }).click();
  await expect(page.getByRole('button', { name: 'Remove the sample' })).toBeVisible();
}

/** Writes a new entry and waits until it is shown as saved. */
export async function writeEntry(page: Page, text: string) {
  await goTo(page, 'Write');
  await page.getByRole('textbox', { name: 'Entry text' }).fill(text);
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
}

export async function waitForIndexing(page: Page) {
  await expect(page.getByRole('progressbar')).toHaveCount(0, { timeout: INDEXING_TIMEOUT_MS });
}

/** Searches from the first screen, and gives the results once they answer this query. */
export async function search(page: Page, query: string) {
  const box = page.getByRole('searchbox', { name: 'Search your diary' });
  if (!(await box.isVisible())) await goTo(page, 'Search');
  await box.fill(query);
  await expect(page.getByRole('region', { name: 'Results' })).toHaveAttribute('aria-busy', 'false');
  return page.getByRole('article');
}
