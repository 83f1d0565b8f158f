import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createMemory } from '../../../diary/memory.ts';
import { contentsOf, indexOf } from '../../../store/testing/diaries.ts';
import { loadDatabases } from '../../../store/testing/dump.ts';
import { newBrowserForEachTest, openVault, PASSPHRASE, RECOVERY_KEY } from '../../../store/testing/vaults.ts';
import type { Vault } from '../../../store/types.ts';
import { restoreElsewhere } from './testing/transfers.ts';

newBrowserForEachTest();

describe.each([1, 2])('format version %i, which every release must open', (version) => {
  const fixture = (name: string) =>
    readFileSync(new URL(`../../../store/fixtures/version-${version}/${name}`, import.meta.url));

  async function expectTheDiary(vault: Vault) {
    expect({ ...(await contentsOf(vault)), index: await indexOf(vault) }).toEqual(
      JSON.parse(String(fixture('expected.json'))),
    );
    const { diary } = await vault.stores();
    await diary.save(createMemory({ text: 'It can still be written in' }));
    expect(await diary.count()).toBe(3);
  }

  it('a stored diary', async () => {
    await loadDatabases(String(fixture('diary.json')));
    await expectTheDiary(openVault());
  });

  it.each([PASSPHRASE, RECOVERY_KEY])('a locked diary, with “%s”', async (secret) => {
    await loadDatabases(String(fixture('diary-locked.json')));
    const vault = openVault();
    await vault.lock.unlock(secret);
    await expectTheDiary(vault);
  });

  it.each([
    ['backup.zip', null],
    ['backup-locked.zip', PASSPHRASE],
  ])('%s', async (name, secret) => {
    await expectTheDiary(await restoreElsewhere(new File([fixture(name)], name), secret));
  });
});
