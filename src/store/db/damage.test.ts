import { expect, it, vi } from 'vitest';
import { newBrowserForEachTest, openVault, PASSPHRASE, RECOVERY_KEY, tamper } from '../testing/vaults.ts';

newBrowserForEachTest();

const fact = { kind: 'relation', phrase: 'my brother', means: 'Tom' };
const FACT = {
  version: 1,
  value: { fact, origin: 'typed', approvedAt: '2024-03-01T09:00:00Z', evidence: [], hasLostSource: false },
};

it('reports a damaged fact or setting once it is met, until it is replaced or deleted', async () => {
  const vault = openVault();
  const { diary, archive } = await vault.stores();
  const heard = vi.fn();
  vault.onChange(heard);
  const records = { facts: FACT, settings: { theme: 'dark' }, tests: {}, views: {} };
  for (const [name, value] of Object.entries(records)) {
    await archive.putRecords(
      (name === 'facts' ? ['bad', 'good'] : ['bad']).map((id) => ({ collection: name, id, value })),
    );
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
  await diary.collection('settings').put('bad', {});
  await archive.records();
  expect(await archive.damagedRecords()).toEqual([['tests', 'bad']]);
});

it('reports a record of the wrong shape, and keeps it through a change of lock and for a backup', async () => {
  const vault = openVault();
  const { diary, archive } = await vault.stores();
  const records = [
    { collection: 'facts', id: 'bad', value: { ...FACT, value: { fact: 'my brother is Tom' } } },
    { collection: 'facts', id: 'good', value: { ...FACT, unknownField: true } },
    { collection: 'unknown', id: 'any', value: 1 },
  ];
  await archive.putRecords(records);
  expect(await diary.collection('facts').all()).toEqual(new Map([['good', records[1]?.value]]));
  expect(await archive.damagedRecords()).toEqual([['facts', 'bad']]);

  await vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
  expect(await archive.records()).toEqual(records);
  expect(await archive.damagedRecords()).toEqual([['facts', 'bad']]);
});
