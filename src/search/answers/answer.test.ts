import { expect, it } from 'vitest';
import { testDiary } from '../testing/test-diary.ts';
import { answerOf } from './answer.ts';

const diary = await testDiary([
  { id: 'vet', when: '2023-05-08', text: 'Slept badly. Took the tortoise to the vet yesterday.' },
  { id: 'kiln', when: '2023-06-01', text: 'Unpacked the kiln. Tomorrow it will rain.' },
  {
    id: 'oysters',
    when: '2022-08-02',
    text: 'Ate oysters with Priya and Owen. Told Dad.',
    place: { name: 'Whitby' },
  },
  { id: 'passports', when: '2022-09-02', text: 'Hid the passports in the piano.', place: { name: 'Leeds' } },
  { when: '2018-07-01', text: 'Played croquet.' },
  { when: '2019-07-01', text: 'Played croquet.' },
  { id: 'skate-1', when: '2021-01-09', text: 'Went skating.' },
  { id: 'skate-2', when: '2023-02-04', text: 'Went skating.' },
  { id: 'skate-2-again', when: '2023-02-05', text: 'Went skating yesterday.' },
  { id: 'skate-3', when: '2024-01-02', text: 'Went skating.' },
  { when: '2021-03-01', text: 'We will fly to Lisbon in May.' },
  { when: '2021-05-10', text: 'Flew to Lisbon at dawn.' },
  { when: '2021-09-01', text: 'A postcard from Lisbon. She is in Lisbon for a year.' },
  { when: '2022-04-02', text: 'Back in Lisbon, and it is hot.' },
  ...Array.from({ length: 30 }, (_, day) => ({
    when: `2020-03-${String(day + 1).padStart(2, '0')}`,
    text: 'Rain again, stayed in.',
  })),
]);

const ask = async (text: string) => (await diary.search(text)).answer;
const countedIn = async (text: string) => (await ask(text))?.citations.map(({ when }) => when);

it('dates a thing by the words beside it, and cites them', async () => {
  expect(await ask('when did I take the tortoise to the vet')).toMatchObject({
    kind: 'when',
    from: '2023-05-07',
    to: '2023-05-07',
    said: 'yesterday',
    citations: [{ memoryId: 'vet', quote: expect.stringContaining('vet yesterday') }],
  });
});

it('ignores a date in a sentence about something else', async () => {
  expect(await ask('how long ago did I unpack the kiln')).toMatchObject({
    kind: 'how-long-ago',
    from: '2023-06-01',
    daysAgo: 761,
  });
});

it('gives the first and the last time', async () => {
  expect(await ask('the first time I went skating')).toMatchObject({ order: 'first', from: '2021-01-09' });
  expect(await ask('when did I last go skating')).toMatchObject({ order: 'last', from: '2024-01-02' });
});

it('takes no first time from an entry that has half the words, or has them far apart', async () => {
  const filler = 'Then more of the usual business at the office until noon. '.repeat(16);
  const long = await testDiary([
    { when: '2020-01-01', text: `${filler}A kite, a kite, what a kite. ${filler}Sat on the pier. ${filler}` },
    { when: '2021-01-01', text: `${filler}Flew a kite from the pier. ${filler}` },
    ...['kite', 'pier', 'rain', 'snow'].map((word) => ({ when: '2019-01-01', text: `${filler}No ${word}.` })),
  ]);
  const { answer } = await long.search('the first time with a kite on the pier');
  expect(answer).toMatchObject({ order: 'first', from: '2021-01-01' });
});

it('says where, and who with', async () => {
  expect(await ask('where did we eat oysters')).toMatchObject({ kind: 'where', names: ['Whitby'] });
  expect(await ask('who did I eat oysters with')).toMatchObject({ kind: 'who', names: ['Priya', 'Owen'] });
});

it('counts a day once, and only within the dates asked about', async () => {
  expect(await countedIn('how many times did I go skating')).toHaveLength(3);
  expect(await countedIn('how often did I go skating in 2023')).toHaveLength(1);
});

it('counts no plan, postcard or other person as a visit', async () => {
  expect(await countedIn('how many times did I go to Lisbon')).toEqual(['2021-05-10', '2022-04-02']);
});

it('gives no first time that lacks the words of the later ones', async () => {
  const response = await diary.search('the first time I went skating');
  const [first, ...later] = response.hits;
  const hits = [{ ...first, coverage: 0.2 }, ...later];
  const request = { now: '2025-07-01T10:00', hemisphere: 'north' } as const;
  expect(answerOf(hits, response.reading, request, diary.index.names())).toBeNull();
});

it.each([
  'when did I go paragliding',
  'when did I play croquet',
  'where did I hide the passports',
  'who did I unpack the kiln with',
  'oysters',
])('has no answer to “%s”', async (text) => expect(await ask(text)).toBeNull());
