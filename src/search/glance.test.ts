import { range } from 'es-toolkit';
import { describe, expect, test, vi } from 'vitest';
import { SMALL_DIARY_PASSAGES } from './index/diary-cache.ts';
import { fakeEncoder } from './testing/fake-encoder.ts';
import { testDiary } from './testing/test-diary.ts';

const encoder = fakeEncoder({ batchSize: 512, dimensions: 96, synonyms: { seaside: 'beach' } });
const ENTRIES = [
  { id: 'beach', when: '2021-07-03', text: 'A day at the beach.' },
  { id: 'vet', when: '2023-02-10', text: 'Took the puppy to the vet.' },
];

/** As after a restart: all is stored, and no row is in memory. */
async function stored(entries) {
  const diary = await testDiary(entries);
  await diary.embedAll(encoder);
  await diary.index.flush();
  await diary.reopen();
  return {
    diary,
    readRows: vi.spyOn(diary.storage, 'read'),
    loadMemories: vi.spyOn(diary.ports, 'loadMemories'),
  };
}

describe('a glance', () => {
  test.each([['later'], [[]]])(
    'reads no row and says so, and is refined from the same first pass (%j)',
    async (readers) => {
      const { diary, readRows } = await stored(ENTRIES);
      const encodeQuery = vi.fn((text) => encoder.encodeQuery(text));
      const search = (isGlance) =>
        diary.search('at the seaside', { ...encoder, encodeQuery }, { isGlance, readers });
      const rough = await search(true);
      expect([rough.isRough, rough.hits[0].memory.id, readRows.mock.calls.length]).toEqual([
        true,
        'beach',
        0,
      ]);

      const refined = await search(false);
      expect(encodeQuery).toHaveBeenCalledOnce();
      await diary.reopen();
      expect(refined).toEqual(await search(false));
      expect([refined.isRough, refined.hits[0].marks.length]).toEqual([false, 1]);
    },
  );

  test('is the full ranking once its rows are in memory', async () => {
    const { diary } = await stored(ENTRIES);
    const full = await diary.search('seaside', encoder);
    await diary.search('puppy', encoder);
    expect(await diary.search('seaside', encoder, { isGlance: true })).toEqual(full);
  });
});

describe('in memory', () => {
  test('is all of a small diary, with what is written later', async () => {
    const { diary, readRows, loadMemories } = await stored(ENTRIES);
    await diary.index.loadIfSmall();
    await diary.save({ ...ENTRIES[1], text: 'Took the kitten to the vet.' });
    await diary.embedAll(encoder);
    await diary.index.flush();
    vi.clearAllMocks();
    const { hits } = await diary.search('the vet by the seaside', encoder);
    expect(hits.map(({ memory }) => memory.text).toSorted()).toEqual([
      'A day at the beach.',
      'Took the kitten to the vet.',
    ]);
    expect([readRows.mock.calls, loadMemories.mock.calls]).toEqual([[], []]);
  });

  test('is nothing of a large diary but what has been searched for', async () => {
    const { diary, readRows, loadMemories } = await stored(
      range(SMALL_DIARY_PASSAGES + 1).map((at) => ({ text: `Rain ${at}.` })),
    );
    await diary.index.loadIfSmall();
    expect([readRows.mock.calls, loadMemories.mock.calls]).toEqual([[], []]);
  });

  test('is never shown in place of a deletion that the index has yet to hear of', async () => {
    const { diary } = await stored(ENTRIES);
    await diary.index.loadIfSmall();
    diary.memories.delete('vet');
    diary.ports.isBehind = () => true;
    expect(await diary.ids('puppy')).toEqual([]);
  });
});

test('rows are stored in order of arrival, and stay readable as others are deleted', async () => {
  const diary = await testDiary();
  const names: string[] = [];
  for (const at of range(40)) {
    await diary.save({ id: `${at}`, text: `The beach, day ${at}.` });
    await diary.embedAll(encoder);
    await diary.index.flush();
    names.push((await diary.storage.keys('rows')).find((name) => !names.includes(name)));
  }
  expect(names).toEqual(names.toSorted());

  await diary.remove('0', '7');
  await diary.index.purge();
  await diary.reopen();
  expect(await diary.storage.keys('rows')).toEqual(names.filter((_, at) => at !== 0 && at !== 7));
  const { hits } = await diary.search('seaside', encoder, { limit: 40 });
  expect(hits.filter(({ marks }) => marks.length > 0)).toHaveLength(38);
  expect(await diary.index.embedNext(encoder)).toBe(0);
});
