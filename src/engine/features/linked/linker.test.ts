import { describe, expect, it, vi } from 'vitest';
import { DiaryError } from '../../../base/errors.ts';
import { failWrites, newBrowserForEachTest, openVault } from '../../../store/testing/vaults.ts';
import { backUp, quietJob, restore, restoreElsewhere } from '../backup/testing/transfers.ts';
import { FakeFolder, linkingDiary } from './testing/folders.ts';

newBrowserForEachTest();

const HERON = 'The heron stood in the weir all morning.';
const BREAD = 'Rye bread needs a long cold rise overnight.';

async function linked(files: Record<string, string> = { 'Heron.md': HERON, 'Bread.md': BREAD }) {
  const vault = openVault();
  const [diary, folder] = [await linkingDiary(vault), new FakeFolder('Vault', files)];
  await diary.link(folder);
  return { diary, folder, vault, id: (await diary.folder()).id };
}

const many = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}.md`, `word${at}`]));

describe('following a folder', () => {
  it('reads and writes nothing when nothing has changed, after a restart too', async () => {
    const { diary, vault } = await linked({
      'a.md': '![[p.png]]',
      'blank.md': '',
      'binary.md': '\0\0\0\0\0\0\0\0',
      'p.png': 'p',
      'q.pdf': 'q',
      '.obsidian/app.json': '{}',
    });
    const reads = (['arrayBuffer', 'stream', 'slice'] as const).map((method) =>
      vi.spyOn(Blob.prototype, method),
    );
    const written = vi.fn();
    vault.onWrite(written);
    diary.restart();
    await diary.rescan();
    for (const spy of [...reads, written]) expect(spy).not.toHaveBeenCalled();
  });

  it('follows an edit of the same size, and a revert to an older time, keeping no versions', async () => {
    const { diary, folder } = await linked();
    const original = folder.files.get('Heron.md')!;
    const id = await diary.star('Vault/Heron.md');
    folder.write('Heron.md', HERON.replace('morning', 'evening'));
    await diary.rescan();
    expect(await diary.at('Vault/Heron.md')).toMatchObject({
      id,
      starred: true,
      text: expect.stringContaining('evening'),
    });
    folder.files.set('Heron.md', original);
    await diary.rescan();
    expect((await diary.at('Vault/Heron.md')).text).toBe(HERON);
    expect(await diary.diary.versions(id)).toEqual([]);
  });

  it('reads an observed file even if its size and time are as before', async () => {
    const { diary, folder, id } = await linked();
    folder.write('Heron.md', HERON.replace('heron', 'egret'), folder.files.get('Heron.md')!.time);
    await diary.linker.followEdits(new Map([[id, [['Heron.md']]]]));
    expect((await diary.at('Vault/Heron.md')).text).toContain('egret');
  });

  it('looks again at a file that changed within the tick of a coarse clock', async () => {
    const [diary, folder] = [await linkingDiary(), new FakeFolder('Stick')];
    const tick = Math.round(Date.now() / 1000) * 1000;
    vi.useFakeTimers({ toFake: ['Date'], now: tick });
    folder.write('a.md', 'one', tick);
    await diary.link(folder);
    folder.write('a.md', 'two', tick);
    await diary.rescan();
    expect(await diary.texts()).toEqual(['two']);
  });

  it.each<[string, (folder: FakeFolder) => void, string]>([
    ['a rename', (folder) => folder.move('Heron.md', 'Birds/Grey.md'), 'Birds/Grey.md'],
    ['a rewrite', (folder) => folder.write('Heron.md', 'Nothing of that is left.'), 'Heron.md'],
    [
      'a rename with an edit',
      (folder) => {
        folder.files.delete('Heron.md');
        folder.write('Other.md', 'Quite another matter.');
        folder.write('Grey.md', `${HERON} Then it flew.`);
      },
      'Grey.md',
    ],
    [
      'a swap of names',
      (folder) => {
        folder.write('Heron.md', BREAD);
        folder.write('Bread.md', HERON);
      },
      'Bread.md',
    ],
    [
      'an edit beside a copy of the old text',
      (folder) => {
        folder.write('Copy.md', HERON);
        folder.write('Heron.md', `${HERON} Then it flew.`);
      },
      'Heron.md',
    ],
  ])('keeps a note’s id and star through %s', async (_, change, path) => {
    const { diary, folder } = await linked();
    const id = await diary.star('Vault/Heron.md');
    change(folder);
    await diary.rescan();
    expect(await diary.at(`Vault/${path}`)).toMatchObject({ id, starred: true });
    expect(await diary.paths()).toHaveLength(folder.files.size);
    expect(await diary.diary.listTrash()).toEqual([]);
  });

  it('tells identical files apart by their names when their folder is renamed', async () => {
    const { diary, folder } = await linked({ 'x/a.md': HERON, 'x/b.md': HERON });
    await diary.star('Vault/x/b.md');
    for (const name of ['b.md', 'a.md']) folder.move(`x/${name}`, `y/${name}`);
    await diary.rescan();
    expect(await diary.starred()).toEqual(['Vault/y/b.md']);
  });

  it('follows a move to another linked folder, even if a rescan comes between the copy and the deletion', async () => {
    const { diary, folder } = await linked();
    const other = new FakeFolder('Other', { 'x.md': 'x' });
    await diary.link(other);
    await diary.star('Vault/Heron.md');
    other.write('Heron.md', HERON);
    await diary.rescan();
    folder.files.delete('Heron.md');
    await diary.rescan();
    expect(await diary.starred()).toEqual(['Other/Heron.md']);
    expect(await diary.paths()).toEqual(['Other/Heron.md', 'Other/x.md', 'Vault/Bread.md']);
  });

  it('leaves its star with a fresh copy when the original is deleted', async () => {
    const { diary, folder } = await linked();
    folder.write('Copy.md', HERON);
    await diary.rescan();
    await diary.star('Vault/Copy.md');
    folder.files.delete('Heron.md');
    await diary.rescan();
    expect(await diary.starred()).toEqual(['Vault/Copy.md']);
  });

  it('moves a deleted file’s note to the trash, and brings it back with the file', async () => {
    const { diary, folder } = await linked();
    const id = await diary.star('Vault/Heron.md');
    folder.move('Heron.md', '.trash/Heron.md');
    await diary.rescan();
    expect(await diary.paths()).toEqual(['Vault/Bread.md']);
    folder.move('.trash/Heron.md', 'Heron.md');
    await diary.rescan();
    expect(await diary.at('Vault/Heron.md')).toMatchObject({ id, starred: true });
  });

  it('leaves a note that was restored from the trash as an entry', async () => {
    const { diary, folder } = await linked();
    const { id } = await diary.at('Vault/Heron.md');
    folder.files.delete('Heron.md');
    await diary.rescan();
    await diary.diary.restore([id]);
    await diary.rescan();
    expect((await diary.at('Vault/Heron.md')).note?.folderId).toBeNull();
  });

  it('keeps a tag that was added in the diary, and drops one that left the file', async () => {
    const { diary, folder } = await linked({ 'a.md': 'Weir #birds' });
    await diary.diary.update([(await diary.at('Vault/a.md')).id], (memory) => ({
      ...memory,
      tags: [...memory.tags, 'mine'],
    }));
    folder.write('a.md', 'Weir #fish');
    await diary.rescan();
    expect((await diary.at('Vault/a.md')).tags).toEqual(['fish', 'mine']);
  });

  it('makes a note of a picture only while no note shows it, and stores it once', async () => {
    const { diary, folder, vault } = await linked({ 'a.md': 'Look', 'scan.png': 'pixels' });
    const [picture] = (await diary.at('Vault/scan.png')).attachments;
    folder.write('a.md', 'Look ![[scan.png]]');
    await diary.rescan();
    expect(await diary.paths()).toEqual(['Vault/a.md']);
    expect((await diary.at('Vault/a.md')).attachments).toEqual([picture]);
    folder.write('scan.png', 'other pixels');
    await diary.rescan();
    expect(await (await vault.stores()).archive.attachments()).toMatchObject([{ size: 12 }]);
  });

  it('adds no doubles when another tab has seen the change first', async () => {
    const { diary, folder, id } = await linked();
    const firstTab = diary.linker;
    diary.restart();
    folder.write('New.md', 'New');
    await diary.rescan();
    folder.write('Heron.md', 'Gone.');
    await firstTab.followEdits(new Map([[id, [['Heron.md']]]]));
    await firstTab.rescan();
    expect((await diary.texts()).sort()).toEqual(['Gone.', 'New', BREAD]);
  });

  it('finishes a rescan that a failed write cut short', async () => {
    const { diary, folder } = await linked();
    folder.write('New.md', 'New');
    const failing = failWrites('QuotaExceededError', (table) => table === 'records');
    await expect(diary.rescan()).rejects.toMatchObject({ code: 'storage-full' });
    failing.mockRestore();
    diary.restart();
    await diary.rescan();
    expect(await diary.paths()).toHaveLength(3);
  });

  it('leaves dates that fit both orders undated until it is told', async () => {
    const { diary, folder, id } = await linked();
    folder.write('03-04-2021.md', 'Which?');
    await diary.rescan();
    expect((await diary.at('Vault/03-04-2021.md')).when).toBeNull();
    expect((await diary.folder()).question?.examples).toHaveLength(1);
    await diary.linker.setDayOrder(id, 'month-first');
    expect((await diary.at('Vault/03-04-2021.md')).when).toBe('2021-03-04');
  });
});

describe('losing nothing', () => {
  it.each([
    ['NotFoundError', 'missing'],
    ['NotAllowedError', 'permission'],
  ])('reports a folder that fails with %s', async (error, problem) => {
    const { diary, folder } = await linked();
    folder.failing.set('', error);
    await diary.rescan();
    expect([(await diary.folder()).problem, (await diary.paths()).length]).toEqual([problem, 2]);
    folder.failing.clear();
    await diary.rescan();
    expect((await diary.folder()).problem).toBeNull();
  });

  it('keeps and reports placeholders, and files and folders that cannot be read', async () => {
    const files = {
      'a.md': 'a',
      'b.md': 'b',
      'c.md': 'c',
      'd.md': 'd',
      'e/e.md': 'e ![[p.png]]',
      'f.md': '![[p.png]]',
      'p.png': 'p',
    };
    const { diary, folder } = await linked(files);
    folder.move('a.md', '.a.md.icloud');
    folder.write('b.md', '', folder.files.get('b.md')!.time);
    folder.failing.set('c.md', 'NotReadableError').set('e/', 'NotAllowedError');
    folder.write('d.md', '\0\0\0\0\0\0\0\0');
    folder.move('p.png', '.p.png.icloud');
    await diary.rescan();
    expect(await diary.paths()).toHaveLength(6);
    expect((await diary.at('Vault/f.md')).attachments).toHaveLength(1);
    expect((await diary.folder()).unreadable.shown.map(({ where }) => where.slice(6))).toEqual([
      'a.md',
      'b.md',
      'c.md',
      'd.md',
      'e/',
      'p.png',
    ]);
  });

  it.each([
    ['trash', 2],
    ['keep', 8],
  ] as const)('asks when many files vanish, and takes “%s” for an answer', async (fate, count) => {
    const { diary, folder, id } = await linked(many(8));
    for (const path of Object.keys(many(6))) folder.files.delete(path);
    await diary.rescan();
    expect([(await diary.folder()).vanished.length, (await diary.paths()).length]).toEqual([6, 8]);
    await diary.linker.settleVanished(id, fate);
    expect(await diary.folder()).toMatchObject({ vanished: [], noteCount: 2 });
    expect(await diary.paths()).toHaveLength(count);
  });

  it('goes on asking about the files that have not come back', async () => {
    const { diary, folder } = await linked(many(6));
    const files = new Map(folder.files);
    folder.files.clear();
    await diary.rescan();
    for (const [path, file] of [...files].slice(2)) folder.files.set(path, file);
    await diary.rescan();
    expect([(await diary.folder()).vanished.length, (await diary.paths()).length]).toEqual([2, 6]);
  });

  it('saves an edit to a linked note only as an entry beside it', async () => {
    const { diary } = await linked({ 'a.md': HERON });
    const { memory, isConflictCopy } = await diary.edit(0, 'Typed here.');
    expect([isConflictCopy, memory.note?.folderId]).toEqual([true, null]);
    expect((await diary.texts()).sort()).toEqual([HERON, 'Typed here.']);
  });

  it.each(['keep', 'trash'] as const)(
    'brings back stars when a folder is linked again after “%s”',
    async (fate) => {
      const { diary, folder, id } = await linked();
      await diary.star('Vault/Heron.md');
      await diary.linker.unlink(id, fate);
      expect(await diary.paths()).toHaveLength(fate === 'keep' ? 2 : 0);
      folder.write('Heron.md', `${HERON} Then it flew.`);
      await diary.link(folder);
      expect([await diary.starred(), (await diary.paths()).length]).toEqual([['Vault/Heron.md'], 2]);
    },
  );

  it('takes back a link that is cancelled', async () => {
    const diary = await linkingDiary();
    const stop = new AbortController();
    const report = ({ label, done }: { label: string; done: number }) =>
      label === 'Saving notes' && done > 250 && stop.abort(new DiaryError('cancelled', 'Cancelled.'));
    const linking = diary.linker.link(new FakeFolder('Big', many(260)).handle(), undefined, {
      signal: stop.signal,
      report,
    });
    await expect(linking).rejects.toMatchObject({ code: 'cancelled' });
    expect([await diary.paths(), await diary.folder()]).toEqual([[], undefined]);
  });

  it('holds the notes in a backup, which reconnects in another browser', async () => {
    const { diary, folder, vault, id } = await linked();
    await diary.star('Vault/Heron.md');
    const restored = await linkingDiary(await restoreElsewhere(await backUp(vault)));
    await restored.rescan();
    expect([(await restored.folder()).problem, (await restored.paths()).length]).toEqual(['elsewhere', 2]);
    const wrong = new FakeFolder('Taxes', { 'x.md': 'x' }).handle();
    await expect(restored.linker.reconnect(id, wrong, quietJob)).rejects.toThrow(/does not hold the notes/);
    folder.name = 'Moved';
    await restored.linker.reconnect(id, folder.handle(), quietJob);
    expect([await restored.starred(), (await restored.paths()).length]).toEqual([['Moved/Heron.md'], 2]);
  });

  it('makes no conflict of an older backup’s note', async () => {
    const { diary, folder, vault } = await linked({ 'a.md': HERON });
    const backup = await backUp(vault);
    folder.write('a.md', BREAD);
    await diary.rescan();
    await restore(vault, backup);
    expect(await diary.texts()).toEqual([BREAD]);
  });
});

describe('linking what the diary already has', () => {
  const FILES = {
    'Heron.md': `${HERON} See [[Bread]].`,
    'Bread.md': BREAD,
    'Film.md': '---\ncover: https://example.org/a/b/c/d.jpg\ngenre: "[[Noir]]"\n---\n',
    '2024-01-05.md': 'Cold.',
  };
  const asImport = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`Vault/${path}`, text]));

  it('takes over imported entries with their stars, and leaves one that was edited here', async () => {
    const diary = await linkingDiary();
    await diary.run(asImport);
    const heron = (await diary.all()).find(({ title }) => title === 'Heron')!;
    await diary.diary.update([heron.id], (memory) => ({ ...memory, starred: true, tags: ['mine'] }));
    await diary.edit((await diary.texts()).indexOf(BREAD), `${BREAD} Mine.`);
    const folder = new FakeFolder('Vault', FILES);
    expect(await diary.linker.offer(folder.handle(), undefined, quietJob)).toMatchObject({
      preview: { counts: { new: 1, present: 3, edited: 1 } },
    });
    await diary.link(folder);
    expect(await diary.at('Vault/Heron.md')).toMatchObject({ id: heron.id, starred: true, tags: ['mine'] });
    expect(await diary.all()).toHaveLength(5);
    await diary.undoLatest();
    expect(await diary.paths()).toHaveLength(4);
  });

  it('imports nothing from a folder that is linked', async () => {
    const { diary } = await linked(FILES);
    expect((await diary.preview(asImport)).counts).toMatchObject({ new: 0, changed: 0, present: 4 });
  });

  it('updates a folder that is linked twice, and refuses one in it or around it', async () => {
    const [diary, folder] = [await linkingDiary(), new FakeFolder('Vault', { 'a/b/c.md': HERON })];
    const offer = (at: string) => diary.linker.offer(folder.handle(at), undefined, quietJob);
    await diary.linker.link(folder.handle('a/'), undefined, quietJob);
    expect(await offer('a/')).toEqual({ updated: 'a' });
    await expect(offer('a/b/')).rejects.toThrow('“b” is in “a”');
    await expect(offer('')).rejects.toThrow('“Vault” holds “a”');
  });

  it('without folder access, updates when the folder is chosen again, but not for another of its name', async () => {
    const [diary, folder] = [await linkingDiary(), new FakeFolder('Vault', FILES)];
    await diary.linker.link(folder.picked(), undefined, quietJob);
    await diary.star('Vault/Bread.md');
    folder.move('Bread.md', 'Rye.md');
    folder.files.delete('Film.md');
    expect(await diary.linker.offer(folder.picked(), undefined, quietJob)).toEqual({ updated: 'Vault' });
    expect([await diary.starred(), (await diary.paths()).length]).toEqual([['Vault/Rye.md'], 3]);
    const other = new FakeFolder('Vault', { '2024-01-05.md': 'Another journal.' });
    expect(await diary.linker.offer(other.picked(), undefined, quietJob)).toHaveProperty('preview');
  });
});
