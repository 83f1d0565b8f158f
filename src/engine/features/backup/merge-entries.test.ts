import { beforeEach, expect, it, vi } from 'vitest';
import { createMemory, type Memory } from '../../../diary/memory.ts';
import { contentsOf } from '../../../store/testing/diaries.ts';
import {
  newBrowser,
  newBrowserForEachTest,
  openVault,
  PASSPHRASE,
  RECOVERY_KEY,
} from '../../../store/testing/vaults.ts';
import type { Vault } from '../../../store/types.ts';
import { backUp, restore, restoreElsewhere } from './testing/transfers.ts';

const WALK = 'We walked along the harbour wall';

newBrowserForEachTest();
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: new Date('2024-03-01T10:00:00Z') }));

/** Saves as one long stay in the editor does, which thins the versions. */
async function type(vault: Vault, ...texts: string[]) {
  const { diary } = await vault.stores();
  let memory: Memory = (await diary.get(['walk']))[0] ?? createMemory({ id: 'walk' });
  for (const text of texts) {
    vi.setSystemTime(Date.now() + 1000);
    ({ memory } = await diary.save({ ...memory, text }, { base: memory, since: 0 }));
  }
}

const textsIn = async (vault: Vault) => (await contentsOf(vault)).entries.map(({ memory }) => memory.text);

it('knows an earlier state of an entry that is not among its versions', async () => {
  const vault = openVault();
  await type(vault, `${WALK} in the rain`, WALK);
  const earlier = await backUp(vault);
  await type(vault, `${WALK}. Then`, `${WALK}. Then tea.`);
  const later = await backUp(vault);
  expect(await restore(vault, earlier)).toEqual({ added: 0, updated: 0, unchanged: 1, conflict: 0 });
  expect(await textsIn(vault)).toEqual([`${WALK}. Then tea.`]);

  const behind = await restoreElsewhere(earlier);
  expect(await restore(behind, later)).toMatchObject({ updated: 1, conflict: 0 });
  expect(await textsIn(behind)).toEqual([`${WALK}. Then tea.`]);
});

it('does not take a later cut on the other side for an earlier state', async () => {
  const laptop = openVault();
  await type(laptop, `${WALK} in the rain`);
  const common = await backUp(laptop);
  vi.setSystemTime(Date.now() + 86_400_000);
  await type(laptop, WALK);
  const theirs = await backUp(laptop);
  const phone = await restoreElsewhere(common);
  await type(phone, 'We stayed in', 'We stayed in all day');
  expect(await restore(phone, theirs)).toMatchObject({ conflict: 1 });
});

it('takes a diary with only a blank entry in the trash for empty, and brings back the words and the lock', async () => {
  const old = openVault();
  await old.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
  await type(old, WALK);
  const file = await backUp(old);
  await newBrowser();
  const vault = openVault();
  await type(vault, 'a', '');
  await (await vault.stores()).diary.trash(['walk']);
  await restore(vault, file, PASSPHRASE);
  expect([await vault.lock.state(), await textsIn(vault)]).toEqual(['unlocked', [WALK]]);
});
