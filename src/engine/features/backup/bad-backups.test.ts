import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DiaryError } from '../../../base/errors.ts';
import { isBackup } from '../../../formats/backup/find-backup.ts';
import { contentsOf, fillDiary } from '../../../store/testing/diaries.ts';
import { dumpDatabases } from '../../../store/testing/dump.ts';
import {
  newBrowser,
  newBrowserForEachTest,
  openVault,
  PASSPHRASE,
  RECOVERY_KEY,
} from '../../../store/testing/vaults.ts';
import { backUp, repack, restore, restoreElsewhere, unzip } from './testing/transfers.ts';

newBrowserForEachTest();

const bytes = readFileSync(new URL('../../../store/fixtures/version-1/backup.zip', import.meta.url));
const good = new File([bytes], 'backup.zip');

const changed = (path: string, from: string | RegExp, to: string) =>
  repack(good, (members) => members.set(path, Buffer.from(String(members.get(path)).replace(from, to))));

describe('a backup that is not sound', () => {
  it.each<[string, () => File | Promise<File>, RegExp]>([
    ['empty', () => new File([], 'a.zip'), /“a.zip” is empty/],
    ['no ZIP', () => new File(['Dear diary'], 'a.txt'), /not a Whenabouts backup/],
    [
      'another ZIP',
      () => repack(good, (members) => members.delete('whenabouts-backup.json')),
      /not a Whenabouts backup/,
    ],
    ['cut off', () => new File([bytes.subarray(0, -200)], 'a.zip'), /cut off/],
    ['newer', () => changed('whenabouts-backup.json', '"version": 1', '"version": 99'), /newer version/],
    [
      'short of a photo',
      () => repack(good, (members) => members.delete('attachments/000001.jpg')),
      /000001.jpg” is missing/,
    ],
    [
      'short of part of a photo',
      () => changed('attachments/000001.jpg', 'pixels', ''),
      /16 bytes instead of 22/,
    ],
    ['short of an entry', () => changed('entries.jsonl', /.*\n/, ''), /2 lines instead of 3/],
    [
      'holding an impossible date',
      () => changed('entries.jsonl', '2019-07-14', '2019-07-41'),
      /line \d of “entries.jsonl”.*when/,
    ],
    ['short of part of its index', () => changed('index.bin', /.$/s, ''), /index.bin.*cut off/],
  ])('restores nothing when it is %s, and says why', async (_name, make, why) => {
    const vault = openVault();
    await vault.stores();
    const before = await dumpDatabases();
    await expect(restore(vault, await make())).rejects.toThrow(why);
    expect(await dumpDatabases()).toBe(before);
  });

  it('restores all or nothing whichever byte is changed', async () => {
    const whole = await contentsOf(await restoreElsewhere(good));
    const property = fc.asyncProperty(
      fc.nat(bytes.length - 1),
      fc.integer({ min: 1, max: 255 }),
      async (at, mask) => {
        await newBrowser();
        const vault = openVault();
        const mutated = bytes.map((byte, position) => (position === at ? byte ^ mask : byte));
        const failure = await restore(vault, new File([mutated], 'a.zip')).then(
          () => null,
          (error: unknown) => error,
        );
        if (failure !== null) expect(failure).toBeInstanceOf(DiaryError);
        expect((await contentsOf(vault)).entries).toEqual(failure === null ? whole.entries : []);
      },
    );
    await fc.assert(property, { seed: 20_240_302, numRuns: 80 });
  });

  it('notices an encrypted file that is cut at a piece’s end, or taken from another backup', async () => {
    const vault = openVault();
    await vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
    await fillDiary(vault);
    const film = { id: '0', name: 'film.mp4', mediaType: 'video/mp4' };
    await (await vault.stores()).diary.attachments.put(new Blob([new Uint8Array(2 ** 21)]), film);
    const [file, other] = [await backUp(vault), await unzip(await backUp(vault))];
    const path = 'attachments/000001.enc';
    const cut = await repack(file, (members) =>
      members.set(path, Buffer.from(members.get(path)?.subarray(0, 2 ** 20 + 28) ?? [])),
    );
    const swapped = await repack(file, (members) =>
      members.set('entries.enc', other.get('entries.enc') ?? Buffer.of()),
    );
    await expect(restore(vault, file)).resolves.toMatchObject({ unchanged: 3 });
    await expect(restore(vault, cut)).rejects.toThrow(/000001.enc” was changed or cut short/);
    await expect(restore(vault, swapped)).rejects.toThrow(/entries.enc” was changed or cut short/);
  });
});

describe('recognising a backup', () => {
  it('knows one that is cut off, or was unpacked and packed again in a folder', async () => {
    const inFolder = await repack(good, () => {}, 'My backup/');
    const other = await repack(good, (members) => members.delete('whenabouts-backup.json'));
    expect(await Promise.all([good.slice(0, 100), inFolder, other, new Blob(['PK'])].map(isBackup))).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(await restore(openVault(), inFolder)).toMatchObject({ added: 3 });
  });
});
