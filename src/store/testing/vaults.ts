import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { afterEach, beforeEach, vi } from 'vitest';
import type { Vault } from '../types.ts';
import { createVault } from '../vault.ts';

export const PASSPHRASE = 'correct horse battery';
export const RECOVERY_KEY = '0123-4567-89AB-CDEF-GHJK-MNPQ-RSTV-WXYZ';

const opened: Vault[] = [];

/** Another tab of the same browser. */
export function openVault() {
  const vault = createVault();
  opened.push(vault);
  return vault;
}

export async function closeVaults() {
  for (const vault of opened.splice(0)) await vault.close();
}

export async function restartBrowser() {
  await closeVaults();
  return openVault();
}

export async function newBrowser() {
  await closeVaults();
  globalThis.indexedDB = new IDBFactory();
}

export function newBrowserForEachTest() {
  beforeEach(newBrowser);
  afterEach(async () => {
    vi.restoreAllMocks();
    vi.useRealTimers();
    await closeVaults();
  });
}

export async function databaseNames() {
  return (await indexedDB.databases()).map(({ name = '' }) => name).sort();
}

/** Changes a stored row behind the vault's back. */
export async function tamper(table: string, key: IDBValidKey, change: (row: any) => unknown) {
  const db = await openDB((await databaseNames()).find((name) => name.includes('diary')) ?? '');
  const changed = change(await db.get(table, key));
  await db.put(table, changed, db.transaction(table).store.keyPath === null ? key : undefined);
  db.close();
}

export const damage = (id: string) =>
  tamper('memories', id, (row) => ({ ...row, value: row.value.slice(0, -9) }));

/** Makes the browser's next writes fail. `shouldFail` is given the name of the table. */
export function failWrites(errorName: string, shouldFail: (table: string) => boolean) {
  // oxlint-disable-next-line typescript/unbound-method -- It is called with its own `this` below.
  const put = IDBObjectStore.prototype.put;
  return vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (
    this: IDBObjectStore,
    ...args
  ) {
    if (shouldFail(this.name)) throw new DOMException('Made to fail by the test.', errorName);
    return put.apply(this, args);
  });
}
