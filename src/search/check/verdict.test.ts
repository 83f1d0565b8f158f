import { describe, expect, test } from 'vitest';
import { fakeEncoder } from '../testing/fake-encoder.ts';
import { fakeReader } from '../testing/fake-reader.ts';
import { testDiary } from '../testing/test-diary.ts';

const encoder = fakeEncoder({ batchSize: 64 });
const ENTRIES = [
  {
    id: 'surf',
    when: '2023-08-02',
    text: 'A surf lesson with Owen.',
    people: ['Owen'],
    place: { name: 'Newquay' },
  },
  { id: 'yoga', when: '2022-03-01', text: 'Hot yoga with Priya.', people: ['Priya'] },
  { id: 'move', when: '2023-06-16', text: 'We moved house.' },
  { id: 'unpack', when: '2023-06-17', text: 'Boxes everywhere.' },
  { id: 'viewing', when: '2023-02-04', text: 'Saw a house. If we moved house it would be to this house.' },
  { id: 'after-viewing', when: '2023-02-05', text: 'Boxes everywhere.' },
  ...Array.from({ length: 12 }, (_, at) => ({
    id: `tea-${at}`,
    when: `2024-${String(at + 1).padStart(2, '0')}-05`,
    text: `Green tea with Owen, cup ${at}.`,
    people: ['Owen'],
  })),
];
const diary = await testDiary(ENTRIES);
await diary.embedAll(encoder);

const credulous = () => fakeReader({ modelId: 'credulous', supports: () => 3 });
const goodIn = ({ hits }) => hits.filter(({ isGood }) => isGood).map(({ memory }) => memory.id);
const check = (text, readers = [fakeReader()], options = {}) =>
  diary.search(text, encoder, { readers, ...options });

describe('a good match', () => {
  test('needs the event, and says which part the diary has', async () => {
    expect(await check('skiing with Owen')).toMatchObject({
      confident: false,
      matches: [],
      partial: { event: { label: 'skiing', count: 0 }, named: [{ label: 'Owen', count: 13 }] },
    });
    expect(goodIn(await check('surf lesson with Owen'))).toEqual(['surf']);
  });

  test.each([
    'surf lesson with Priya',
    'hot yoga in Newquay',
    'surf lesson in 2021',
    'hot yoga with Priya and Owen',
  ])('needs each name and date in the same entry, whatever the reader says: %s', async (text) => {
    const good = goodIn(await check(text, [credulous()]));
    expect(good).not.toContain(text.includes('surf') ? 'surf' : 'yoga');
  });

  test('is judged alike in a diary of three entries', async () => {
    const small = await testDiary(ENTRIES.slice(0, 3));
    await small.embedAll(encoder);
    const readers = [fakeReader({ supports: (_, text) => (text.includes('surf') ? 3 : -3) })];
    expect(goodIn(await small.search('riding waves', encoder, { readers }))).toEqual(['surf']);
  });

  test('is the same under any sorting, and comes alone', async () => {
    expect(goodIn(await check('surf lesson', undefined, { sort: 'newest' }))).toEqual(['surf']);
    expect((await check('surf lesson', undefined, { sort: 'newest' })).hits).toHaveLength(1);
  });

  test('is not made by picking an empty period, and nor is an answer', async () => {
    const response = await check('the last time I had a surf lesson', undefined, {
      period: { from: '2024-02', to: '2024-04' },
    });
    expect(response.hits.map(({ memory, isGood }) => [memory.when.slice(0, 4), isGood])).toEqual(
      Array(3).fill(['2024', false]),
    );
    expect(response.answers).toMatchObject([{ from: '2023-08-02' }]);
  });

  test('takes in the unread entries that have the same words as those that held', async () => {
    const reader = fakeReader({ modelId: 'brief', entries: 3 });
    expect((await check('green tea', [reader])).matches).toHaveLength(12);
    expect(reader.passages).toHaveLength(3);
  });

  test('needs no reader for a word or a name', async () => {
    const reader = fakeReader();
    expect(await check('Priya', [reader])).toMatchObject({ checking: 'needless', matches: [{ id: 'yoga' }] });
    expect(reader.passages).toEqual([]);
  });
});

describe('the readers', () => {
  test('leave nothing good until they are done, and the query is ranked once', async () => {
    let encoded = 0;
    const counting = { ...encoder, encodeQuery: (text) => (encoded++, encoder.encodeQuery(text)) };
    const first = await diary.search('hot yoga', counting, { readers: 'later' });
    expect([first.checking, first.confident, goodIn(first), first.hits[0].memory.id]).toEqual([
      'pending',
      false,
      [],
      'yoga',
    ]);
    expect(goodIn(await diary.search('hot yoga', counting, { readers: [fakeReader()] }))).toEqual(['yoga']);
    expect(await diary.search('hot yoga', counting, { readers: 'later', sort: 'oldest' })).toMatchObject({
      checking: 'done',
    });
    expect(encoded).toBe(1);
  });

  test('put what they support first', async () => {
    const reader = fakeReader({ supports: (_, text) => (text.includes('We moved') ? 3 : -3) });
    expect((await check('saw a house, this house', 'later')).hits[0].memory.id).toBe('viewing');
    expect((await check('saw a house, this house', [reader])).hits[0].memory.id).toBe('move');
  });

  test('make no first match that the careful one denies', async () => {
    expect(await check('skiing in the mountains', [credulous(), fakeReader({ entries: 2 })])).toMatchObject({
      confident: false,
    });
  });

  test('stop when the search is given up', async () => {
    const request = { text: 'a quiet evening', now: '2025-01-01', hemisphere: 'north', limit: 10 } as const;
    await expect(diary.index.search(request, encoder, [fakeReader()], AbortSignal.abort())).rejects.toThrow();
  });

  test('check an event that dates the query', async () => {
    const reader = fakeReader({
      supports: (claim, text) => (/moved/.test(claim) ? (text.includes('We moved') ? 3 : -3) : undefined),
    });
    const { reading, hits } = await check('boxes the day after we moved house', [reader]);
    expect([reading.when.ranges.length, hits[0].memory.id]).toEqual([1, 'unpack']);
    expect((await check('boxes the day after we won the lottery')).reading.when).toBeNull();
  });

  test('absent, or in another language, leave only the very words good', async () => {
    expect(await check('when did I have a surf lesson', [])).toMatchObject({
      checking: 'unavailable',
      answers: [],
      matches: [{ id: 'surf' }],
    });
    expect((await check('surf school', [])).confident).toBe(false);
    expect(await check('урок серфинга на море', [credulous()])).toMatchObject({
      checking: 'unavailable',
      confident: false,
    });
  });
});

test('the passage shown tells of the event, though another has the place', async () => {
  const filler =
    'The road was slow and the weather was dull for most of that long morning on the way over. '.repeat(3);
  const long = await testDiary([
    {
      when: '2022-11-05',
      place: { name: 'Beverley' },
      text: `Beverley, Beverley in November. ${filler}\n${filler}\nHe showed me the papers.`,
    },
  ]);
  await long.embedAll(encoder);
  const [{ memory, passage }] = (await long.search('papers in Beverley November 2022', encoder)).hits;
  expect(memory.text.slice(passage.start, passage.end)).toContain('papers');
});
