import { describe, expect, test } from 'vitest';
import { fakeEncoder } from './testing/fake-encoder.ts';
import { testDiary } from './testing/test-diary.ts';
import { SIGNALS } from './types.ts';

const encoder = fakeEncoder({ batchSize: 64, synonyms: { seaside: 'beach' } });
const CHORES = ['laundry', 'shopping', 'ironing', 'cooking', 'weeding', 'hoovering'];
const FILLER = Array.from({ length: 30 }, (_, at) => ({
  id: `chore-${at}`,
  when: `2019-${String((at % 12) + 1).padStart(2, '0')}-${10 + Math.floor(at / 12) * 8}`,
  text: `Some ${CHORES[at % 6]} and some ${CHORES[(at * 5 + 1) % 6]}, load ${at}.`,
}));
const ENTRIES = [
  {
    id: 'beach',
    when: '2021-07-03',
    text: 'Kites on the beach with Marta.',
    people: ['Marta'],
    place: { name: 'Whitby' },
  },
  { id: 'dentist-1', when: '2020-02-10', text: 'Dentist. One filling, and a lecture on flossing.' },
  { id: 'dentist-2', when: '2022-05-09', text: 'Dentist.', starred: true },
  { id: 'dentist-3', when: '2024-11-20', text: 'Dentist again, for a crown this time.' },
  { id: 'concert', when: '2023-05-08', text: 'Went to a concert yesterday.' },
];

async function embeddedDiary(more = []) {
  const diary = await testDiary([...FILLER, ...ENTRIES, ...more]);
  await diary.embedAll(encoder);
  return diary;
}

describe('dates and order', () => {
  test.each([
    ['dentist in 2024', 'dentist-3'],
    ['dentist in January 2020', 'dentist-1'],
    ['the first time I went to the dentist', 'dentist-1'],
    ['most recent dentist', 'dentist-3'],
    ['7 May 2023', 'concert'],
  ])('%s puts %s first, with the model and without', async (query, expected) => {
    const diary = await embeddedDiary();
    expect((await diary.ids(query, encoder))[0]).toBe(expected);
    expect((await diary.ids(query, null))[0]).toBe(expected);
  });

  test('a date in the query is a preference, and a filter is strict', async () => {
    const diary = await embeddedDiary();
    expect(await diary.ids('dentist in 2024', encoder)).toContain('dentist-1');
    expect(await diary.ids('dentist', encoder, { filters: { from: '2024' } })).toEqual(['dentist-3']);
    expect(await diary.ids('dentist', encoder, { filters: { starred: true } })).toEqual(['dentist-2']);
  });

  test('a date alone lists its entries from the first on', async () => {
    expect(await (await embeddedDiary()).ids('2019', encoder, { limit: 4 })).toEqual([
      'chore-0',
      'chore-12',
      'chore-24',
      'chore-1',
    ]);
  });

  test('sorting by date takes in every good match, beyond the limit too', async () => {
    const diary = await embeddedDiary();
    const { hits, matches } = await diary.search('dentist', encoder, { sort: 'oldest', limit: 2 });
    expect(hits.map((hit) => hit.memory.id)).toEqual(['dentist-1', 'dentist-2']);
    expect(matches.map(({ id }) => id).sort()).toEqual(['dentist-1', 'dentist-2', 'dentist-3']);
  });
});

describe('explanations', () => {
  test('mark words, names and meanings, and give When, Where, Who and What', async () => {
    const diary = await embeddedDiary();
    const [hit] = (await diary.search('kite at the seaside with Marta in Whitby, July 2021', encoder)).hits;
    expect(
      hit.marks.map(({ start, end, kind, axis }) => [hit.memory.text.slice(start, end), kind, axis]),
    ).toEqual([
      ['Kites', 'word', 'event'],
      ['beach', 'meaning', 'event'],
      ['Marta', 'word', 'person'],
    ]);
    expect(hit.reasons).toEqual([
      { axis: 'time', label: 'July 2021' },
      { axis: 'place', label: 'Whitby' },
      { axis: 'person', label: 'Marta' },
      { axis: 'event', label: 'Kites, beach (like seaside)' },
    ]);
    expect(hit.shares.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(hit.score);
  });

  test.each(SIGNALS.filter((signal) => signal !== 'neighbours' && signal !== 'axis'))(
    'without %s, it has no share',
    async (signal) => {
      const diary = await embeddedDiary(Array.from({ length: 100 }, (_, at) => ({ text: `Note ${at}` })));
      await diary.settle();
      const signalsOf = async (without) =>
        (await diary.search('kites in 2021', encoder, { without })).hits[0].shares.map(
          (share) => share.signal,
        );
      expect(await signalsOf([])).toContain(signal);
      expect(await signalsOf([signal])).not.toContain(signal);
    },
  );

  test('when nothing matches well, the nearest are shown and none is called good', async () => {
    const { hits, confident, matches } = await (await embeddedDiary()).search('zxqv plmkw', encoder);
    expect({ confident, matches, count: hits.length }).toEqual({ confident: false, matches: [], count: 10 });
    expect(hits.some(({ isGood }) => isGood)).toBe(false);
  });
});

describe('what is always found', () => {
  test('an entry that has no vectors yet, among those that have', async () => {
    const diary = await embeddedDiary();
    await diary.save({ id: 'new', when: '2025-06-30', text: 'Ironing, then a long swim in the reservoir.' });
    const { hits, confident } = await diary.search('swim in the reservoir', encoder);
    expect([hits[0].memory.id, confident]).toEqual(['new', true]);
    expect((await diary.ids('seaside', encoder))[0]).toBe('beach');
  });

  test('a rare word, though the rest of the query points elsewhere', async () => {
    const diary = await embeddedDiary([{ id: 'rare', when: '2010-01-01', text: 'Bought a theodolite.' }]);
    const query = 'theodolite laundry shopping ironing cooking weeding hoovering load in 2019';
    expect(await diary.ids(query, encoder)).toContain('rare');
    expect(await diary.ids(query, encoder, { without: ['keywords', 'tokens'] })).not.toContain('rare');
  });

  test('words in a script that the encoder cannot read', async () => {
    const diary = await embeddedDiary([
      { id: 'kyoto', text: '昨日は京都で猫を見ました。' },
      { id: 'moscow', text: 'Вчера мы гуляли по Москве.' },
    ]);
    const blind = { ...encoder, encodeQuery: (text) => encoder.encodeQuery(text.replace(/\S/g, 'x')) };
    expect((await diary.ids('京都の猫', blind))[0]).toBe('kyoto');
    expect((await diary.ids('гуляли вечером по москве', blind))[0]).toBe('moscow');
  });

  test('the one passage that matters in an entry of a million characters', async () => {
    const half = 'Nothing much happened on the long road north. '.repeat(11_000);
    const diary = await embeddedDiary([{ id: 'huge', text: `${half}We saw a wolverine. ${half}` }]);
    const [{ memory, passage, marks }] = (await diary.search('wolverine', encoder)).hits;
    expect(memory.text.slice(passage.start, passage.end)).toContain('wolverine');
    expect(memory.text.slice(marks[0].start, marks[0].end)).toBe('wolverine');
  });

  test('a taught name, under the phrase that stands for it', async () => {
    const diary = await embeddedDiary();
    const knowledge = { facts: [{ kind: 'relation', phrase: 'my cousin', means: 'Marta' }], nameEdits: [] };
    expect((await diary.search('my cousin', null)).confident).toBe(false);
    const { hits, confident } = await diary.search('my cousin', null, { knowledge });
    expect([hits[0].memory.id, confident]).toEqual(['beach', true]);
  });
});

test('a reply is found by its question, but not from another day or another chat', async () => {
  const message = (id, text, sequence, more = {}) => ({
    id,
    text,
    sequence,
    kind: 'message',
    journal: 'Chat',
    when: '2024-03-01T10:00',
    ...more,
  });
  const diary = await embeddedDiary([
    message('question', 'Which restaurant did you book?', 1),
    message('elsewhere', 'The blue one.', 2, { journal: 'Other chat' }),
    message('reply', 'The blue one.', 3),
    message('later', 'The blue one.', 4, { when: '2024-03-02T10:00' }),
  ]);
  const { hits } = await diary.search('restaurant booking', encoder, { limit: 50 });
  const helped = hits.filter(({ shares }) =>
    shares.some(({ signal, value }) => signal === 'neighbours' && value > 2),
  );
  expect(hits.slice(0, 2).map((hit) => hit.memory.id)).toEqual(['question', 'reply']);
  expect(helped.map((hit) => hit.memory.id)).toEqual(['reply']);
});

describe('related memories', () => {
  const OTHERS = [
    { id: 'same-kind', when: '2015-01-01', text: 'Kites on the beach.' },
    { id: 'same-time', when: '2021-07-04', text: 'Paid the gas bill.' },
    { id: 'same-place', when: '2016-01-01', text: 'Fish supper.', place: { name: 'Whitby' } },
    { id: 'same-person', when: '2017-01-01', text: 'A long phone call.', people: ['Marta'] },
  ];

  test.each([
    [null, 'same-kind'],
    ['event', 'same-kind'],
    ['time', 'same-time'],
    ['place', 'same-place'],
    ['person', 'same-person'],
  ])('along %s, %s comes first', async (axis, expected) => {
    const diary = await embeddedDiary(OTHERS);
    expect(await diary.index.related('beach', axis, 1, () => true)).toEqual([expected]);
  });

  test('leave out the memory itself and those that are not accepted', async () => {
    const diary = await embeddedDiary(OTHERS);
    const ids = await diary.index.related(
      'beach',
      null,
      100,
      ({ id }) => id.startsWith('same') || id === 'beach',
    );
    expect(ids.sort()).toEqual(OTHERS.map(({ id }) => id).sort());
    expect(await diary.index.related('no-such-id', null, 5, () => true)).toEqual([]);
  });
});
