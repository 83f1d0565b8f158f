import { deleteDB, openDB } from 'idb';
import { describe, expect, it, vi } from 'vitest';
import { createMemory } from '../diary/memory.ts';
import { fillDiary } from './testing/diaries.ts';
import { dumpDatabases } from './testing/dump.ts';
import {
  damage,
  failWrites,
  newBrowserForEachTest,
  openVault,
  restartBrowser,
  tamper,
} from './testing/vaults.ts';

newBrowserForEachTest();

const openDiary = async () => (await openVault().stores()).diary;
const memoriesOf = (...texts: string[]) => texts.map((text, at) => createMemory({ id: `id-${at}`, text }));
const textsOf = (memories: { text: string }[]) => memories.map(({ text }) => text);

describe('saving', () => {
  it('keeps an entry across a restart', async () => {
    const { memory } = await (await openDiary()).save(
      createMemory({ text: 'Half a surrogate \ud83d survives' }),
    );
    const { diary } = await (await restartBrowser()).stores();
    expect(await diary.get(['missing', memory.id])).toEqual([{ ...memory, revision: 1 }]);
    expect(await diary.count()).toBe(1);
  });

  it('keeps both of two edits made at once in two tabs', async () => {
    const [first, second] = [await openDiary(), await openDiary()];
    const { memory } = await first.save(createMemory({ text: 'Start' }));
    const outcomes = await Promise.all([
      first.save({ ...memory, text: 'Left' }),
      second.save({ ...memory, text: 'Right' }),
    ]);
    expect(outcomes.map(({ isConflictCopy }) => isConflictCopy)).toEqual([false, true]);
    expect(textsOf(await first.get(outcomes.map((outcome) => outcome.memory.id)))).toEqual(['Left', 'Right']);
  });

  it('makes no copy when a save is repeated', async () => {
    const diary = await openDiary();
    const edit = createMemory({ text: 'Once' });
    expect(await diary.save(edit)).toEqual(await diary.save(edit));
    expect(await diary.count()).toBe(1);
  });

  it.each(['trash', 'purge'] as const)(
    'brings back an entry that is edited after a %s elsewhere',
    async (step) => {
      const diary = await openDiary();
      const { memory } = await diary.save(createMemory({ text: 'Start' }));
      await diary[step]([memory.id]);
      await diary.save({ ...memory, text: 'Still typing' });
      expect(textsOf(await diary.get([memory.id]))).toEqual(['Still typing']);
      expect([await diary.count(), await diary.listTrash()]).toEqual([1, []]);
    },
  );

  it('adds all or nothing, and never over another entry', async () => {
    const diary = await openDiary();
    await diary.add(memoriesOf('a'));
    await expect(diary.add(memoriesOf('other', 'b'))).rejects.toMatchObject({ code: 'bad-input' });
    await expect(diary.add([createMemory(), createMemory({ when: '2021-02-30' })])).rejects.toThrow(/when/);
    expect(textsOf(await diary.get(['id-0', 'id-1']))).toEqual(['a']);
    expect(await diary.count()).toBe(1);
  });

  it('updates in bulk, keeping a version of all but a star', async () => {
    const diary = await openDiary();
    await diary.add(memoriesOf('a', 'b'));
    await diary.update(['id-0'], (memory) => ({ ...memory, starred: true }));
    const updated = await diary.update(['id-0', 'id-1', 'missing'], (memory) => ({ ...memory, tags: ['x'] }));
    expect(updated.map(({ revision }) => revision)).toEqual([3, 2]);
    expect(await diary.versions('id-0')).toMatchObject([{ starred: true, tags: [] }]);
  });
});

describe('failures of the browser', () => {
  it('names a full disk, and changes nothing', async () => {
    const diary = await openDiary();
    const { memory } = await diary.save(createMemory({ text: 'Before' }));
    const failing = failWrites('QuotaExceededError', (table) => table === 'memories');
    await expect(diary.save({ ...memory, text: 'After' })).rejects.toMatchObject({ code: 'storage-full' });
    expect([await diary.get([memory.id]), await diary.versions(memory.id)]).toEqual([[memory], []]);
    failing.mockRestore();
    expect(await diary.save({ ...memory, text: 'After' })).toMatchObject({ isConflictCopy: false });
  });

  it('opens the database again after a lost connection, but not for ever', async () => {
    const diary = await openDiary();
    let failuresLeft = 1;
    failWrites('UnknownError', () => failuresLeft-- > 0);
    await diary.add(memoriesOf('a'));
    expect(await diary.count()).toBe(1);
    failuresLeft = Number.POSITIVE_INFINITY;
    await expect(diary.trash(['id-0'])).rejects.toMatchObject({ code: 'storage-failed' });
  });

  it('shows the other entries beside a damaged one, and reports it', async () => {
    const vault = openVault();
    const { diary, archive } = await vault.stores();
    const heard = vi.fn();
    vault.onChange(heard);
    await diary.add(memoriesOf('a', 'b', 'c'));
    await damage('id-1');
    expect(await archive.noticedDamage()).toEqual([]);
    expect(textsOf(await diary.get(['id-0', 'id-1', 'id-2']))).toEqual(['a', 'c']);
    expect([await archive.noticedDamage(), heard.mock.calls.length]).toEqual([['id-1'], 1]);
    expect((await diary.changesSince(null, 10))?.removed).toEqual(['id-1']);
    await tamper('memories', 'id-2', ({ id }) => ({ id }));
    expect(await diary.damaged()).toEqual(['id-1', 'id-2']);
    await diary.purge(['id-1', 'id-2']);
    expect([await diary.damaged(), await diary.count()]).toEqual([[], 1]);
  });

  it('gives a plain diary a new header if it has lost its own', async () => {
    await (await openDiary()).add(memoriesOf('a'));
    await tamper('meta', 'header', () => 'garbage');
    expect(textsOf(await (await (await restartBrowser()).stores()).diary.get(['id-0']))).toEqual(['a']);
  });

  it('starts an empty index when its database is deleted or replaced', async () => {
    const { index } = await openVault().stores();
    await index.write([['rows', 'a', new Uint8Array(1)]]);
    await deleteDB('whenabouts-index-1');
    (await openDB('whenabouts-index-1', 7)).close();
    expect(await index.keys('rows')).toEqual([]);
  });
});

describe('a diary of a newer release', () => {
  it('is not written by a tab that was already open, nor opened by a new one', async () => {
    const diary = await openDiary();
    await tamper('meta', 'header', (header) => ({ ...header, format: 99 }));
    const before = await dumpDatabases();
    await expect(diary.save(createMemory({ text: 'Old code' }))).rejects.toMatchObject({
      code: 'newer-format',
    });
    await expect(openVault().stores()).rejects.toMatchObject({ code: 'newer-format' });
    expect(await dumpDatabases()).toBe(before);
  });

  it('is left alone when its tables have changed', async () => {
    const diary = await openDiary();
    (await openDB('whenabouts-diary-1', 30, { upgrade: (db) => db.deleteObjectStore('pieces') })).close();
    const before = await dumpDatabases();
    await expect(diary.save(createMemory())).rejects.toMatchObject({ code: 'newer-format' });
    expect(await dumpDatabases()).toBe(before);
  });
});

describe('the change log', () => {
  it('gives each memory once, in batches, with what remains', async () => {
    const diary = await openDiary();
    await diary.add(memoriesOf('a', 'b', 'c', 'd', 'e'));
    await diary.update(['id-0'], (memory) => ({ ...memory, text: 'A' }));
    await diary.trash(['id-1']);
    const batches = [];
    for (let cursor: string | null = null; batches.length < 4; ) {
      const changes = await diary.changesSince(cursor, 2);
      batches.push([textsOf(changes?.changed ?? []), changes?.removed, changes?.remaining]);
      cursor = changes?.cursor ?? null;
    }
    expect(batches).toEqual([
      [['c', 'd'], [], 3],
      [['e', 'A'], [], 1],
      [[], ['id-1'], 0],
      [[], [], 0],
    ]);
  });

  it('refuses the cursor of another diary', async () => {
    expect(await (await openDiary()).changesSince('another:0', 10)).toBeNull();
  });

  it('scans past one batch', async () => {
    const diary = await openDiary();
    await diary.add(memoriesOf(...Array.from({ length: 501 }, String)));
    const sizes = [];
    for await (const batch of diary.scan()) sizes.push(batch.length);
    expect(sizes).toEqual([500, 1]);
  });
});

describe('the trash', () => {
  it('gives back what went in', async () => {
    const vault = openVault();
    const { trashed } = await fillDiary(vault);
    const { diary } = await vault.stores();
    expect(await diary.listTrash()).toMatchObject([{ memory: { id: trashed.id } }]);
    expect(await diary.get([trashed.id])).toEqual([]);
    await diary.restore([trashed.id]);
    expect([await diary.get([trashed.id]), await diary.count()]).toEqual([[{ ...trashed, revision: 1 }], 3]);
  });

  it('purges versions and files, but keeps a file until its last entry goes', async () => {
    const vault = openVault();
    const { memory, photo } = await fillDiary(vault);
    const { diary } = await vault.stores();
    const twin = await diary.save(createMemory({ attachments: [photo] }));
    await diary.save({ ...twin.memory, attachments: [] });
    await diary.purge([memory.id]);
    expect(await diary.attachments.has(photo.id)).toBe(true);
    await diary.purge([twin.memory.id]);
    expect(await dumpDatabases('latin1')).not.toMatch(/marmalade|my hat|harbour|lighthouse/);
  });
});

describe('attachments', () => {
  const file = { name: 'film.mp4', mediaType: 'video/mp4' };

  it.each([0, 2 ** 22, 2 ** 23 + 5])('gives back %i bytes exactly', async (size) => {
    const { attachments } = await openDiary();
    const bytes = Buffer.alloc(size, 'seven b');
    const stored = await attachments.put(new Blob([bytes]), file);
    expect(stored.size).toBe(size);
    expect(
      bytes.equals(new Uint8Array(await new Response(await attachments.stream(stored.id)).arrayBuffer())),
    ).toBe(true);
  });

  it('leaves nothing of a file whose reading fails halfway', async () => {
    const { attachments } = await openDiary();
    const before = await dumpDatabases();
    const failing = new ReadableStream<Uint8Array>({
      start: (controller) => controller.enqueue(new Uint8Array(2 ** 22)),
      pull: (controller) => controller.error(new Error('unplugged')),
    });
    await expect(attachments.put(failing, { ...file, id: 'film' })).rejects.toThrow('unplugged');
    await expect(attachments.stream('film')).rejects.toMatchObject({ code: 'not-found' });
    expect(await dumpDatabases()).toBe(before);
  });

  it('sweeps a file that nothing has used for a week', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const vault = openVault();
    const { photo } = await fillDiary(vault);
    const { diary, archive } = await vault.stores();
    const stray = await diary.attachments.put(new Blob(['a']), file);
    const importing = await diary.attachments.put(new Blob(['b']), file);
    await diary.collection('imports').put('unfinished', { attachmentIds: [importing.id] } as never);
    const kept = () => Promise.all([photo, importing, stray].map(({ id }) => diary.attachments.has(id)));
    await archive.sweepAttachments();
    expect(await kept()).toEqual([true, true, true]);
    vi.setSystemTime(Date.now() + 8 * 86_400_000);
    await archive.sweepAttachments();
    expect(await kept()).toEqual([true, true, false]);
  });
});

describe('collections', () => {
  it('keeps kinds apart, and loses no update between tabs', async () => {
    const diaries = [await openDiary(), await openDiary()];
    const [settings, views] = [diaries[0]?.collection('settings'), diaries[0]?.collection('views')];
    await settings?.put('n', { theme: 'dark' });
    await Promise.all(
      [...diaries, ...diaries].map((diary) =>
        diary.collection('views').update('n', (view) => ({ savedAt: (view?.savedAt ?? 0) + 1 })),
      ),
    );
    expect(await views?.all()).toEqual(new Map([['n', { savedAt: 4 }]]));
    await views?.clear();
    expect([await views?.get('n'), await settings?.get('n')]).toEqual([undefined, { theme: 'dark' }]);
  });
});
