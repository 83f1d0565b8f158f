import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fakeEncoder } from '../testing/fake-encoder.ts';
import { testDiary } from '../testing/test-diary.ts';

const ENTRIES = [
  { id: 'sea', when: '2021-07-03', text: 'We swam in the sea and ate chips.' },
  { id: 'vet', when: '2023-02-10', text: 'Took the puppy to the vet.' },
  { id: 'jam', when: '2022-05-01', text: 'Made plum jam all afternoon.' },
];
const synonyms = { ocean: 'sea', dog: 'puppy' };
const adapter = (name: string) => fakeEncoder({ modelId: `base-axis-${name}`, batchSize: 1, synonyms });
const otherPack = () => ({ ...fakeEncoder({ modelId: 'other-axis-1', dimensions: 96 }), pack: 'languages' });

async function embeddedWith(...encoders) {
  const diary = await testDiary(ENTRIES);
  for (const encoder of encoders) await diary.embedAll(encoder);
  await diary.index.flush();
  return diary;
}

async function storedKeys({ storage }) {
  return new Set([...(await storage.keys('blocks')), ...(await storage.keys('rows'))]);
}

describe('a new adapter', () => {
  /** The best hit for a word that no entry has, and whether any hit has a share from the branches. */
  async function byMeaning(diary, text, encoder) {
    const { hits } = await diary.search(text, encoder);
    const hasBranches = hits.some(({ shares }) => shares.some(({ signal }) => signal === 'axis'));
    return [hits[0]?.memory.id, hasBranches];
  }

  async function renewsWhileSearchable(diary) {
    const next = adapter('new');
    for (const embedded of [1, 2, 3]) {
      expect(await byMeaning(diary, 'ocean', next)).toEqual(['sea', false]);
      await diary.index.embedNext(next);
      await diary.index.flush();
      await diary.reopen();
      expect(diary.index.progress().embedded).toBe(embedded);
    }
    await diary.embedAll(next);
    expect(next.embedded.map((text) => /\d{4}/.exec(text)[0])).toEqual(['2023', '2022', '2021']);
    expect(await byMeaning(diary, 'ocean', next)).toEqual(['sea', true]);
  }

  test('leaves the diary searchable by meaning, across restarts, and its branches join once all are in', async () => {
    await renewsWhileSearchable(await embeddedWith(adapter('old')));
  });

  test('does the same for an index that the first release stored', async () => {
    const diary = await testDiary();
    const stored = JSON.parse(
      readFileSync(new URL('./fixtures/first-release.json', import.meta.url), 'utf8'),
    );
    await diary.storage.write(
      stored.map(([table, key, value]) => [table, key, Buffer.from(value, 'base64')]),
    );
    await diary.reopen();
    await diary.save(...ENTRIES);
    await renewsWhileSearchable(diary);
  });

  test('is not held up by an entry in the trash, which is embedded again if it comes back', async () => {
    const diary = await embeddedWith(adapter('old'));
    await diary.remove('jam');
    const next = adapter('new');
    await diary.embedAll(next);
    expect(diary.index.progress()).toEqual({ memories: 2, passages: 2, embedded: 2 });
    expect(await byMeaning(diary, 'dog', next)).toEqual(['vet', true]);
    await diary.save(ENTRIES[2]);
    await diary.embedAll(next);
    expect(next.embedded).toHaveLength(3);
  });

  test('that is itself replaced midway leaves no row of its own', async () => {
    const diary = await embeddedWith(adapter('old'));
    await diary.index.embedNext(adapter('new'));
    const newest = adapter('newest');
    await diary.embedAll(newest);
    expect(newest.embedded).toHaveLength(3);
  });
});

describe('a second pack', () => {
  test('is added and removed without touching the first', async () => {
    const diary = await embeddedWith(adapter('old'));
    const before = await storedKeys(diary);
    await diary.embedAll(otherPack());
    await diary.index.flush();
    await diary.reopen();
    expect(diary.index.progress('languages').embedded).toBe(3);
    expect(await diary.index.embedNext(otherPack())).toBe(0);

    diary.index.forget('languages');
    expect(diary.index.packs()).toEqual(['text']);
    await diary.index.flush();
    await diary.reopen();
    expect(await storedKeys(diary)).toEqual(before);
    expect(diary.index.progress('languages').embedded).toBe(0);
    expect(await diary.index.embedNext(adapter('old'))).toBe(0);
  });

  test('catches up with what was written while it was away', async () => {
    const diary = await embeddedWith(adapter('old'), otherPack());
    await diary.save({ ...ENTRIES[0], text: 'We swam.' }, { id: 'new', text: 'Snow.' });
    const other = otherPack();
    await diary.embedAll(other);
    expect(other.embedded).toHaveLength(2);
    expect(diary.index.progress('languages').embedded).toBe(4);
  });

  test('keeps nothing that was under way when it was switched off', async () => {
    const diary = await embeddedWith(adapter('old'));
    const other = otherPack();
    const encodePassages = (texts) => (diary.index.forget('languages'), other.encodePassages(texts));
    await diary.index.embedNext({ ...other, encodePassages });
    await diary.index.flush();
    expect([diary.index.packs(), (await diary.storage.keys('rows')).length]).toEqual([['text'], 3]);
  });

  test('keeps no row of an entry that is deleted for good', async () => {
    const diary = await embeddedWith(adapter('old'), otherPack());
    await diary.remove('jam');
    await diary.index.purge();
    expect(await diary.storage.keys('rows')).toHaveLength(4);
  });

  test.each([
    ['vectors-0', [0, 3]],
    ['languages-vectors-0', [3, 0]],
  ])('loses only its own rows with the block %s', async (key, embedded) => {
    const diary = await embeddedWith(adapter('old'), otherPack());
    await diary.storage.write([['blocks', key, null]]);
    await diary.reopen();
    await diary.index.flush();
    expect(['text', 'languages'].map((pack) => diary.index.progress(pack).embedded)).toEqual(embedded);
    expect(await diary.storage.keys('rows')).toHaveLength(3);
  });
});
