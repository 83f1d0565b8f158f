import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { SegmentSet } from './index/segment-set.ts';
import { VectorStore } from './index/vectors/vector-store.ts';
import { fakeEncoder } from './testing/fake-encoder.ts';
import { testDiary } from './testing/test-diary.ts';

const paragraph = (word: string) => `${`The ${word} was there again today. `.repeat(5).trim()}\n\n`;
const ENTRIES = [
  { id: 'sea', when: '2021-07-03', text: 'We swam in the sea and ate chips.' },
  { id: 'vet', when: '2023-02-10', text: 'Took the puppy to the vet.' },
  { id: 'long', when: '2022-05-01', text: ['heron', 'badger', 'otter'].map(paragraph).join('') },
];

async function storedText(storage) {
  const values = await storage.read('blocks', await storage.keys('blocks'));
  return values.map((bytes) => Buffer.from(bytes).toString('latin1')).join('');
}

describe('embedding', () => {
  test('goes newest first, and reports its progress', async () => {
    const diary = await testDiary(ENTRIES);
    const encoder = fakeEncoder({ batchSize: 1 });
    expect(diary.index.progress()).toEqual({ memories: 3, passages: 5, embedded: 0 });
    await diary.embedAll(encoder);
    expect(encoder.embedded.map((text) => /\d{4}/.exec(text)[0])).toEqual([
      '2023',
      '2022',
      '2022',
      '2022',
      '2021',
    ]);
    expect(diary.index.progress()).toEqual({ memories: 3, passages: 5, embedded: 5 });
  });

  test('resumes after a restart and embeds nothing twice', async () => {
    const diary = await testDiary(ENTRIES);
    const encoder = fakeEncoder();
    await diary.index.embedNext(encoder);
    await diary.index.flush();
    await diary.reopen();
    expect(diary.index.cursor).toBe('1');
    expect(diary.index.progress().embedded).toBe(2);
    await diary.embedAll(encoder);
    expect(encoder.embedded).toHaveLength(5);
    expect(new Set(encoder.embedded).size).toBe(5);
  });

  test('an edit embeds only the passage that changed', async () => {
    const diary = await testDiary(ENTRIES);
    await diary.embedAll(fakeEncoder());
    const encoder = fakeEncoder();
    await diary.save({ ...ENTRIES[2], starred: true, text: ENTRIES[2].text.replace('badger', 'old fox') });
    await diary.embedAll(encoder);
    expect(encoder.embedded).toEqual([expect.stringContaining('old fox')]);
  });

  test('a memory restored from the trash embeds nothing, even after a restart', async () => {
    const diary = await testDiary(ENTRIES);
    await diary.embedAll(fakeEncoder());
    await diary.remove('long');
    await diary.settle();
    await diary.index.flush();
    await diary.reopen();
    await diary.save(ENTRIES[2]);
    expect(await diary.index.embedNext(fakeEncoder())).toBe(0);
    expect(diary.index.progress()).toEqual({ memories: 3, passages: 5, embedded: 5 });
  });

  test('another model makes every vector again, and its queries never meet the old ones', async () => {
    const diary = await testDiary(ENTRIES);
    await diary.embedAll(fakeEncoder());
    const next = fakeEncoder({ modelId: 'next', dimensions: 768 });
    expect((await diary.search('puppy', next)).gate).toBeNull();
    await diary.embedAll(next);
    expect(next.embedded).toHaveLength(5);
    expect((await diary.search('puppy', next)).gate).not.toBeNull();
  });

  test('a long entry’s repeated passages cost one look each, not one for every pair', async () => {
    const paragraphs = 2000;
    const diary = await testDiary([{ text: `${'word '.repeat(30)}again.\n`.repeat(paragraphs) }]);
    const looks = vi.spyOn(VectorStore.prototype, 'slotOf');
    const passes = vi.spyOn(SegmentSet.prototype, 'get');
    await diary.embedAll(fakeEncoder());
    expect(diary.index.progress()).toMatchObject({ passages: paragraphs, embedded: paragraphs });
    expect(passes.mock.calls.length).toBeLessThan(20);
    expect(looks.mock.calls.length).toBeLessThan(5 * paragraphs);
    vi.restoreAllMocks();
  });

  test('a failed run loses no passage', async () => {
    const diary = await testDiary(ENTRIES);
    const broken = { ...fakeEncoder(), encodePassages: () => Promise.reject(new Error('lost')) };
    await expect(diary.index.embedNext(broken)).rejects.toThrow('lost');
    await diary.embedAll(fakeEncoder());
    expect(diary.index.progress().embedded).toBe(5);
  });

  test('keeps nothing of a memory that was purged while the encoder ran', async () => {
    const diary = await testDiary([ENTRIES[0]]);
    const encoder = fakeEncoder();
    const encodePassages = async (texts) => {
      await diary.remove('sea');
      await diary.index.purge();
      return encoder.encodePassages(texts);
    };
    await diary.index.embedNext({ ...encoder, encodePassages });
    await diary.index.flush();
    expect(await diary.storage.keys('rows')).toEqual([]);
  });

  test('the vectors of replaced passages do not pile up', async () => {
    const diary = await testDiary();
    for (let draft = 0; draft < 300; draft++) {
      await diary.save({ id: 'draft', text: `QueryDraft ${draft}` });
      await diary.embedAll(fakeEncoder());
    }
    await diary.settle();
    await diary.index.flush();
    expect(await diary.storage.keys('rows')).toHaveLength(1);
    expect(await diary.ids('299', fakeEncoder())).toEqual(['draft']);
  });
});

describe('storage', () => {
  test('saving one entry writes no more to a large diary than to a small one', async () => {
    const bytesWritten = async (size) => {
      const diary = await testDiary(Array.from({ length: size }, (_, at) => ({ text: `Entry ${at}` })));
      await diary.embedAll(fakeEncoder({ batchSize: 256 }));
      await diary.settle();
      await diary.index.flush();
      let bytes = 0;
      diary.storage.write = async (writes) => {
        for (const [, , value] of writes) bytes += value?.length ?? 0;
      };
      await diary.save(ENTRIES[0]);
      await diary.embedAll(fakeEncoder());
      await diary.index.flush();
      return bytes;
    };
    expect(await bytesWritten(2048)).toBeLessThan((await bytesWritten(256)) + 50);
  });

  test('a failed write is made good by the next flush', async () => {
    const diary = await testDiary(ENTRIES);
    await diary.embedAll(fakeEncoder());
    const write = diary.storage.write.bind(diary.storage);
    diary.storage.write = () => Promise.reject(new Error('full'));
    await expect(diary.index.flush()).rejects.toThrow('full');
    diary.storage.write = write;
    await diary.index.flush();
    await diary.reopen();
    expect(diary.index.progress()).toEqual({ memories: 3, passages: 5, embedded: 5 });
  });

  test('purging leaves no word, id or row of a removed memory', async () => {
    const diary = await testDiary([
      ...ENTRIES,
      { id: 'secret-id', text: 'Met Quillon.', people: ['Quillon'] },
    ]);
    await diary.embedAll(fakeEncoder());
    await diary.remove('secret-id');
    await diary.index.flush();
    expect(await storedText(diary.storage)).toMatch(/quillon/);
    await diary.index.purge();
    expect(await storedText(diary.storage)).not.toMatch(/quillon|secret-id/i);
    expect(await diary.storage.keys('rows')).toHaveLength(5);
  });

  describe.each([
    ['altered', (sound) => sound.with(40, sound[40] ^ 1)],
    ['cut short', (sound) => sound.slice(0, -8)],
    ['cut to a stump', (sound) => sound.slice(0, 3)],
    ['missing', () => null],
  ])('with a block %s', (_, spoil) => {
    const NOTES = Array.from({ length: 600 }, (_, at) => ({ id: `note-${at}`, text: `Note number ${at}.` }));

    async function spoiled(prefix) {
      const diary = await testDiary(NOTES);
      await diary.embedAll(fakeEncoder());
      await diary.settle();
      await diary.index.flush();
      const key = (await diary.storage.keys('blocks')).find((each) => each.startsWith(prefix));
      const [sound] = await diary.storage.read('blocks', [key]);
      await diary.storage.write([['blocks', key, spoil(sound)]]);
      return diary;
    }

    async function embeddedToMend(diary) {
      const encoder = fakeEncoder();
      await diary.embedAll(encoder);
      await diary.settle();
      await diary.index.flush();
      await diary.reopen();
      expect(diary.index.progress()).toEqual({ memories: 600, passages: 600, embedded: 600 });
      expect((await diary.ids('number 123', encoder))[0]).toBe('note-123');
      expect(await diary.storage.keys('blocks')).toHaveLength(6);
      return encoder.embedded.length;
    }

    test('the manifest is reported as damage', async () => {
      await expect((await spoiled('manifest')).reopen()).rejects.toMatchObject({ code: 'damaged' });
    });

    test('a segment costs a new reading of the diary, and no embedding', async () => {
      const diary = await spoiled('segment-');
      await diary.reopen();
      expect(diary.index.cursor).toBeNull();
      await diary.save(...NOTES);
      expect(await embeddedToMend(diary)).toBe(0);
    });

    test('vectors cost only their own block, and leave no row behind', async () => {
      const diary = await spoiled('vectors-0');
      await diary.reopen();
      await diary.index.flush();
      expect(await diary.storage.keys('rows')).toHaveLength(600 - 256);
      await diary.reopen();
      expect(await embeddedToMend(diary)).toBe(256);
    });

    test('the NEAR references cost no embedding', async () => {
      const diary = await spoiled('near');
      await diary.reopen();
      expect(await embeddedToMend(diary)).toBe(0);
    });
  });

  test('a damaged row fails no search, and is embedded again', async () => {
    const diary = await testDiary(ENTRIES);
    await diary.embedAll(fakeEncoder());
    await diary.index.flush();
    const [key] = await diary.storage.keys('rows');
    await diary.storage.write([['rows', key, new Uint8Array(16)]]);
    await diary.reopen();
    const encoder = fakeEncoder();
    expect((await diary.ids('puppy', encoder))[0]).toBe('vet');
    await diary.embedAll(encoder);
    expect(encoder.embedded).toEqual([expect.stringContaining('puppy')]);
  });
});

test('after any history of changes, upkeep and restarts, the index answers like one built afresh', async () => {
  const WORDS = ['apple', 'birch', 'cedar', 'daisy', 'elder'];
  const id = fc.constantFrom(...'abcdefghij'.split(''));
  const text = fc
    .array(fc.constantFrom(...WORDS), { maxLength: 90, size: 'max' })
    .map((words) => words.join(' '));
  const step = fc.oneof(
    {
      weight: 3,
      arbitrary: fc.tuple(fc.constant('save'), fc.array(fc.record({ id, text }), { maxLength: 3 })),
    },
    fc.tuple(fc.constant('remove'), id),
    { weight: 3, arbitrary: fc.tuple(fc.constantFrom('embed', 'maintain', 'purge', 'restart')) },
  );
  const encoder = fakeEncoder();
  const scoresIn = async (diary, query) => {
    const { hits } = await diary.search(query, encoder);
    return Object.fromEntries(hits.map((hit) => [hit.memory.id, hit.score]));
  };
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
    const diary = await testDiary();
    for (const [action, argument] of steps) {
      if (action === 'save') await diary.save(...argument);
      else if (action === 'remove') await diary.remove(argument);
      else if (action === 'embed') await diary.index.embedNext(encoder);
      else if (action === 'maintain') await diary.index.maintain();
      else if (action === 'purge') await diary.index.purge();
      else await diary.index.flush().then(() => diary.reopen());
    }
    const fresh = await testDiary([...diary.memories.values()]);
    for (const each of [diary, fresh]) await each.embedAll(encoder);
    expect(diary.index.progress()).toEqual(fresh.index.progress());
    for (const query of ['apple', 'birch cedar', '"daisy elder" -"apple apple apple"']) {
      const expected = Object.entries(await scoresIn(fresh, query)).map(([id, score]) => [
        id,
        expect.closeTo(score, 2),
      ]);
      expect(await scoresIn(diary, query)).toEqual(Object.fromEntries(expected));
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
});
