import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect } from './test.ts';

/** The words that occur in any file under a folder, as UTF-8 or UTF-16, in lower case or as given. */
export async function wordsInFiles(folder: string, words: string[]) {
  const found = new Map<string, string>();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const bytes = await readFile(path);
    for (const word of words) {
      const spellings = [word, word.toLowerCase()].flatMap((text) => [
        Buffer.from(text),
        Buffer.from(text, 'utf16le'),
      ]);
      if (spellings.some((spelling) => bytes.includes(spelling))) found.set(word, path.slice(folder.length));
    }
  }
  return Object.fromEntries(found);
}

/** Every table that has this word in a key or a value, as `database/table`. */
export function tablesWith(page: Page, word: string) {
  return page.evaluate(async (wanted) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const asText = (_key: string, value: unknown) =>
      value instanceof Uint8Array ? new TextDecoder().decode(value) : value;
    const tables: string[] = [];
    for (const { name = '' } of await indexedDB.databases()) {
      const db = await result(indexedDB.open(name));
      for (const table of db.objectStoreNames) {
        const store = db.transaction(table).objectStore(table);
        const rows = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        if (JSON.stringify(rows, asText).toLowerCase().includes(wanted))
          tables.push(`${name.split('-')[1]}/${table}`);
      }
      db.close();
    }
    return tables;
  }, word);
}

/** What a screen shows is stored a moment after it changes, and a reload within that moment goes without it. */
export async function reloadOnceViewHas(page: Page, word: string) {
  await expect.poll(() => tablesWith(page, word)).toContain('diary/records');
  await page.reload();
}

/** Cuts short the stored value of an entry, in a diary that has never been locked. */
export function damageEntry(page: Page, id: string) {
  return page.evaluate(async (key) => {
    const opening = indexedDB.open('whenabouts-diary-1');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const transaction = opening.result.transaction('memories', 'readwrite');
    const store = transaction.objectStore('memories');
    const row = store.get(key);
    row.addEventListener('success', () => store.put({ ...row.result, value: row.result.value.slice(0, 40) }));
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    opening.result.close();
  }, id);
}

/** Takes the diary's write lock, so that every write waits. Gives the way to let them go. */
export async function holdWrites(page: Page) {
  const release = await page.evaluateHandle(
    () =>
      new Promise(
        (granted) =>
          void navigator.locks.request('whenabouts-write', () => new Promise((end) => granted(end))),
      ),
  );
  return () => release.evaluate((end: any) => end());
}

/** Gives a way to set how many bytes a site may store. Called with nothing, it lifts the limit. */
export async function quotaOf(page: Page, origin: string) {
  const session = await page.context().newCDPSession(page);
  return (quotaSize?: number) => session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
}
