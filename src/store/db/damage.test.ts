import { expect, it, vi } from 'vitest';
import { newBrowserForEachTest, openVault, tamper } from '../testing/vaults.ts';

newBrowserForEachTest();

it('reports a damaged fact or setting once it is met, until it is replaced or deleted', async () => {
  const vault = openVault();
  const { diary, archive } = await vault.stores();
  const heard = vi.fn();
  vault.onChange(heard);
  for (const name of ['facts', 'settings', 'tests', 'views'] as const) {
    await diary.collection(name).putMany([
      ['bad', 1],
      ['good', 2],
    ]);
    await tamper('records', [name, 'bad'], (row) => ({ ...row, value: row.value.slice(0, -1) }));
  }
  expect([...(await diary.collection('facts').all()).keys()]).toEqual(['good']);
  expect(await diary.collection('settings').get('bad')).toBeUndefined();
  expect(heard).toHaveBeenCalledTimes(2);
  expect(await archive.damagedRecords()).toEqual([
    ['facts', 'bad'],
    ['settings', 'bad'],
  ]);

  await diary.collection('facts').remove(['bad']);
  await diary.collection('settings').put('bad', 3);
  await archive.records();
  expect(await archive.damagedRecords()).toEqual([['tests', 'bad']]);
});
