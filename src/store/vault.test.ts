import { expect, it } from 'vitest';
import { createMemory } from '../diary/memory.ts';
import { newBrowserForEachTest, openVault } from './testing/vaults.ts';

newBrowserForEachTest();

async function listening() {
  const vault = openVault();
  const heard: string[] = [];
  vault.onWrite((written) => heard.push(written));
  return { ...(await vault.stores()), heard };
}

it('announces each write by the time that it resolves, and neither a read nor a failure', async () => {
  const { diary, heard } = await listening();
  const { memory } = await diary.save(createMemory({ text: 'Herons' }));
  await diary.collection('settings').put('settings', { theme: 'dark' });
  await diary.get([memory.id]);
  await expect(diary.add([{ ...memory, text: 'Egrets' }])).rejects.toThrow('same id');
  expect(heard).toEqual(['memories', 'settings']);
});

it('announces bulk work once, even if it fails, and a save beside it at once', async () => {
  const { diary, heard } = await listening();
  const work = diary.inBulk(async (bulk) => {
    for (const text of ['One', 'Two']) await bulk.diary.add([createMemory({ text })]);
    await bulk.archive.putRecords([{ collection: 'settings', id: 'settings', value: {} }]);
    await diary.save(createMemory({ text: 'Typed meanwhile' }));
    expect(heard).toEqual(['memories']);
    throw new Error('Cut short');
  });
  await expect(work).rejects.toThrow('Cut short');
  expect(heard).toEqual(['memories', 'memories', 'settings']);
});
