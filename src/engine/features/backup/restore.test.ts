import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { createMemory, type Json, type Memory } from '../../../diary/memory.ts';
import { zipToBlob } from '../../../formats/archive/zip-writer.ts';
import { contentsOf, fillDiary, indexOf, MARKERS } from '../../../store/testing/diaries.ts';
import {
  damage,
  newBrowser,
  newBrowserForEachTest,
  openVault,
  PASSPHRASE,
  RECOVERY_KEY,
  restartBrowser,
  tamper,
} from '../../../store/testing/vaults.ts';
import type { Vault } from '../../../store/types.ts';
import type { Job } from '../../host/context.ts';
import { makeBackup } from './make-backup.ts';
import { CONFLICT_TAG } from './merge-entries.ts';
import { backUp, quietJob, restore, restoreElsewhere, unzip } from './testing/transfers.ts';

newBrowserForEachTest();

const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom('\n', '\r', '"', '\u2028', '\ud83d'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  ),
});
const anyEntry = fc.record({
  fields: fc.record({
    text: anyText,
    title: fc.option(anyText),
    when: fc.constantFrom(null, '1660', '2020-02', '2020-02-29', '2021-10-31T01:30:59'),
    kind: fc.constantFrom('entry', 'message'),
    place: fc.option(fc.record({ name: anyText, latitude: fc.integer({ min: -90, max: 90 }) })),
    people: fc.array(anyText, { maxLength: 2 }),
    starred: fc.boolean(),
    extra: fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 }) as fc.Arbitrary<
      Record<string, Json>
    >,
  }),
  files: fc.array(fc.record({ name: anyText, bytes: fc.uint8Array() }), { maxLength: 2 }),
  edits: fc.array(anyText, { maxLength: 3 }),
  fate: fc.constantFrom('keep', 'keep', 'trash', 'purge'),
});

describe('restoring into an empty diary', () => {
  it('gives exactly the diary that was backed up, whatever it holds', async () => {
    const property = fc.asyncProperty(
      fc.array(anyEntry, { maxLength: 6 }),
      anyText,
      async (entries, fact) => {
        await newBrowser();
        const vault = openVault();
        const { diary } = await vault.stores();
        for (const { fields, files, edits, fate } of entries) {
          const attachments = await Promise.all(
            files.map(({ name, bytes }) =>
              diary.attachments.put(new Blob([bytes]), { name, mediaType: 'a/b' }),
            ),
          );
          let { memory } = await diary.save(createMemory({ ...fields, attachments }));
          for (const text of edits) ({ memory } = await diary.save({ ...memory, text }));
          if (fate !== 'keep') await diary[fate]([memory.id]);
        }
        await diary.collection('facts').put('fact', fact as never);
        const contents = await contentsOf(vault);
        expect(await contentsOf(await restoreElsewhere(await backUp(vault)))).toEqual(contents);
      },
    );
    await fc.assert(property, { seed: 20_240_301, numRuns: 20 });
  });

  it('takes a recording that grew while the backup was made', async () => {
    const vault = openVault();
    const { diary, archive } = await vault.stores();
    const empty = { id: 'sound', name: 'a.m4a', mediaType: 'audio/mp4', size: 0 };
    const listed = await diary.attachments.append(empty, Uint8Array.of(1));
    await diary.attachments.append(listed, Uint8Array.of(2));
    vi.spyOn(archive, 'attachments').mockResolvedValue([listed]);
    const restored = await (await restoreElsewhere(await backUp(vault))).stores();
    expect(await restored.diary.attachments.describe('sound')).toEqual({ ...empty, size: 2 });
  });

  it('brings the index, which goes on from its cursor with nothing to read again', async () => {
    const vault = openVault();
    await fillDiary(vault);
    const { archive, index } = await vault.stores();
    await index.write([
      ['blocks', 'large', new Uint8Array(5_000_000).fill(7)],
      ['rows', 'empty', new Uint8Array()],
    ]);
    const { cursor } = await archive.identity();
    const restored = await (await restoreElsewhere(await backUp(vault, true))).stores();
    expect((await restored.index.read('blocks', ['large', 'block-0'])).map((value) => value?.length)).toEqual(
      [5_000_000, 8],
    );
    expect(await restored.index.keys('rows')).toHaveLength(2);
    expect(await restored.diary.changesSince(cursor, 10)).toMatchObject({ changed: [], removed: [] });
    await restored.diary.save(createMemory({ text: 'New' }));
    expect(await restored.diary.changesSince(cursor, 10)).toMatchObject({ changed: [{ text: 'New' }] });
  });

  it('encrypts the backup of a locked diary, and locks the restored one', async () => {
    const vault = openVault();
    await vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
    await fillDiary(vault);
    const before = [await contentsOf(vault), await indexOf(vault)];
    const file = await backUp(vault, true);
    const members = await unzip(file);
    const visible = [...members].flat().join('\n');
    expect(MARKERS.filter((marker) => visible.includes(marker))).toEqual([]);
    expect([...members.keys()].filter((path) => !path.endsWith('.enc'))).toEqual([
      'whenabouts-backup.json',
      'README.txt',
    ]);
    expect(await restore(vault, file)).toMatchObject({ unchanged: 3 });

    await expect(restoreElsewhere(file, 'wrong')).rejects.toMatchObject({ code: 'wrong-passphrase' });
    await restoreElsewhere(file, RECOVERY_KEY);
    const restored = await restartBrowser();
    expect(await restored.lock.state()).toBe('locked');
    await restored.lock.unlock(PASSPHRASE);
    expect([await contentsOf(restored), await indexOf(restored)]).toEqual(before);
  });

  it('is finished by running it again after an interruption', async () => {
    const vault = openVault();
    await (await vault.stores()).diary.add(
      Array.from({ length: 510 }, (_, at) => createMemory({ text: `${at}` })),
    );
    const [contents, file] = [await contentsOf(vault), await backUp(vault)];
    await newBrowser();
    const target = openVault();
    const stopping: Job = {
      ...quietJob,
      report({ label, done }) {
        if (label === 'Restoring entries' && done > 0) throw new Error('stopped');
      },
    };
    await expect(restore(target, file, null, stopping)).rejects.toThrow('stopped');
    expect(await restore(target, file)).toEqual({ added: 10, unchanged: 500, updated: 0, conflict: 0 });
    expect(await contentsOf(target)).toEqual(contents);
  });
});

describe('restoring into a diary that has entries', () => {
  async function edit(vault: Vault, id: string, change: Partial<Memory>) {
    await (await vault.stores()).diary.update([id], (memory) => ({ ...memory, ...change }));
  }

  it('takes the later side, keeps both of a conflict, and adds nothing the second time', async () => {
    const laptop = openVault();
    const ids = ['same', 'theirs', 'ours', 'both', 'binned'];
    await (await laptop.stores()).diary.add(ids.map((id) => createMemory({ id, text: id })));
    const common = await backUp(laptop);
    await edit(laptop, 'theirs', { text: 'theirs, edited' });
    await edit(laptop, 'both', { text: 'both, their way' });
    await (await laptop.stores()).diary.add([createMemory({ text: 'new' })]);
    const theirs = await backUp(laptop);

    const phone = await restoreElsewhere(common);
    await edit(phone, 'same', { starred: true });
    await edit(phone, 'ours', { text: 'ours, edited' });
    await edit(phone, 'both', { text: 'both, our way' });
    await (await phone.stores()).diary.trash(['binned']);
    expect(await restore(phone, theirs)).toEqual({ added: 1, updated: 2, unchanged: 2, conflict: 1 });

    const merged = await contentsOf(phone);
    const summary = merged.entries.map(({ memory, versions }) =>
      [memory.text, ...memory.tags, ...versions.map(({ text }) => text)].join('|'),
    );
    expect(summary.sort()).toEqual([
      'binned',
      'both, our way|both',
      `both, their way|${CONFLICT_TAG}|both`,
      'new',
      'ours, edited|ours',
      'same',
      'theirs, edited|theirs',
    ]);
    expect(merged.count).toBe(7);
    expect(await restore(phone, theirs)).toMatchObject({ unchanged: 6 });
    expect(await contentsOf(phone)).toEqual(merged);
  });

  it('keeps its own settings, joins what is kept out, and does not double an export imported on both sides', async () => {
    const source = { format: 'day-one', id: 'uuid', importId: 'import', digest: 'same' };
    async function diaryWith(settings: object) {
      await newBrowser();
      const vault = openVault();
      const { diary } = await vault.stores();
      await diary.add([createMemory({ text: 'Imported', source })]);
      await diary.collection('settings').put('settings', settings);
      return vault;
    }
    const NONE = { entries: [], periods: [] };
    const file = await backUp(
      await diaryWith({ theme: 'dark', log: 'on', keptOut: { ...NONE, people: ['A', 'B'] } }),
    );
    const vault = await diaryWith({ theme: 'light', keptOut: { ...NONE, people: ['B', 'C'] } });
    await restore(vault, file);
    const { count, records } = await contentsOf(vault);
    expect([count, records[0]?.value]).toEqual([
      1,
      { theme: 'light', log: 'on', keptOut: { ...NONE, people: ['B', 'C', 'A'] } },
    ]);
  });

  it('repairs a damaged entry and photo, which a backup meanwhile leaves out and counts', async () => {
    const vault = openVault();
    const { memory, photo } = await fillDiary(vault);
    const [before, file] = [await contentsOf(vault), await backUp(vault)];
    await damage(memory.id);
    await tamper('files', photo.id, (row) => ({ ...row, contentId: 'lost' }));
    const { report } = await makeBackup(vault, { hasIndex: false, job: quietJob }, zipToBlob);
    expect(report).toMatchObject({ entryCount: 1, leftOutCount: 2 });
    await restore(vault, file);
    expect(await contentsOf(vault)).toEqual(before);
  });
});
