import { describe, expect, it, vi } from 'vitest';
import { createMemory } from '../../../diary/memory.ts';
import { fillDiary } from '../../../store/testing/diaries.ts';
import { damage, newBrowserForEachTest, openVault } from '../../../store/testing/vaults.ts';
import type { Vault } from '../../../store/types.ts';
import { FOLDER_KEY } from './folder-access.ts';
import { DAY_MS, readLedger } from './ledger.ts';
import { quietJob, restoreElsewhere } from './testing/transfers.ts';
import { keepUp } from './upkeep.ts';

// Node has no Web Locks, and these tests have one tab.
vi.mock('../../../base/locks.ts', async (original) => ({
  ...(await original()),
  tryLock: async () => () => {},
}));

newBrowserForEachTest();

/** Like the browser's, a file here is empty until its stream is closed. */
function fakeFolder() {
  const files = new Map([['holiday.zip', new Blob(['not ours'])]]);
  return {
    files,
    isFull: false,
    queryPermission: async () => 'granted',
    keys: () => [...files.keys()],
    removeEntry: async (name: string) => files.delete(name),
    async getFileHandle(name: string) {
      if (!files.has(name)) files.set(name, new Blob());
      const chunks: BlobPart[] = [];
      const sink: UnderlyingSink = {
        write: (chunk) =>
          this.isFull ? Promise.reject(new Error('The disk is full.')) : void chunks.push(chunk),
        close: () => void files.set(name, new Blob(chunks)),
      };
      return { getFile: async () => files.get(name), createWritable: async () => new WritableStream(sink) };
    },
  };
}

async function diaryWithFolder() {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2024, 2, 1, 12) });
  const folder = fakeFolder();
  const real = openVault();
  const get = async (key: string) => (key === FOLDER_KEY ? folder : real.device.get(key));
  const vault = { ...real, device: { ...real.device, get } } as Vault;
  const { memory } = await fillDiary(vault);
  async function passDays(days: number) {
    for (let day = 0; day < days; day++) {
      vi.setSystemTime(Date.now() + DAY_MS);
      await (await vault.stores()).diary.save(createMemory({ text: 'Another day' }));
      await keepUp(vault, quietJob);
    }
  }
  return { vault, folder, memory, passDays };
}

describe('automatic backups', () => {
  it('keep five generations beside other files, and the newest restores', async () => {
    const { folder, passDays } = await diaryWithFolder();
    await passDays(7);
    expect([folder.files.size, folder.files.has('holiday.zip')]).toEqual([6, true]);
    const newest = new File([...folder.files.values()].slice(-1), 'newest.zip');
    expect(await (await (await restoreElsewhere(newest)).stores()).diary.count()).toBe(9);
  });

  it('remove nothing when one fails, and say why', async () => {
    const { vault, folder, passDays } = await diaryWithFolder();
    await passDays(5);
    const before = new Map(folder.files);
    folder.isFull = true;
    await passDays(1);
    const { diaryId } = await (await vault.stores()).archive.identity();
    expect([...folder.files.keys()]).toEqual([...before.keys()]);
    expect((await readLedger(vault.device, diaryId)).folderProblem).toBe('The disk is full.');
  });

  it('remove nothing while an entry is damaged', async () => {
    const { folder, memory, passDays } = await diaryWithFolder();
    await passDays(1);
    await damage(memory.id);
    await passDays(6);
    expect(folder.files.size).toBe(8);
  });
});
