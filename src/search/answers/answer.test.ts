import { expect, it } from 'vitest';
import { noteAt } from '../../diary/testing/notes.ts';
import { fakeReader } from '../testing/fake-reader.ts';
import { testDiary } from '../testing/test-diary.ts';

const diary = await testDiary([
  { id: 'vet', when: '2023-05-08', text: 'Slept badly. Took the tortoise to the vet yesterday.' },
  { id: 'kiln', when: '2023-06-01', text: 'Unpacked the kiln. Tomorrow it will rain.' },
  {
    id: 'oysters',
    when: '2022-08-02',
    text: 'Ate oysters with Priya and Owen. Told Dad.',
    place: { name: 'Whitby' },
    people: ['Priya', 'Owen'],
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
  { when: '2024-06-01', text: 'We are going to go skating next week.' },
  { when: '2024-07-01', text: 'Skating was cancelled.' },
  { when: '2019-01-16', text: 'Yesterday morning the phone rang early. Dad had a stroke.' },
  { when: '2020-01-15', text: 'A year today since Dad had a stroke.' },
  { when: '2025-02-01', text: 'Our wedding is booked for 16 May 2026.' },
  { when: '2022-02-01', text: 'Owen sprained his ankle, and we carried him down.' },
  { when: '2022-02-20', text: 'Everyone saw the comet except us.' },
  { when: '2022-03-01', text: 'The new clutch cost £640. Ouch.' },
  { when: '2022-03-02', text: 'The gate code is 4471.' },
  { when: '2023-03-02', text: 'The gate code is 9020.' },
  ...Array.from({ length: 30 }, (_, day) => ({
    when: `2020-03-${String(day + 1).padStart(2, '0')}`,
    text: 'Rain again, stayed in.',
  })),
]);

const reader = fakeReader({ picks: ['£640', '4471', '9020', 'in the piano', 'kiln'] });
const answersTo = async (text: string, among = diary) =>
  (await among.search(text, null, { readers: [reader] })).answers;
const ask = async (text: string) => (await answersTo(text))[0] ?? null;
const countedIn = async (text: string) => (await ask(text))?.citations.map(({ when }) => when);

it('dates a thing by the words beside it, and cites them', async () => {
  expect(await ask('when did I have the tortoise at the vet')).toMatchObject({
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
  const [answer] = await answersTo('the first time with a kite on the pier', long);
  expect(answer).toMatchObject({ order: 'first', from: '2021-01-01' });
});

it('says where, and who with', async () => {
  expect(await ask('where did we have oysters')).toMatchObject({ text: 'Whitby' });
  expect(await ask('who did I have oysters with')).toMatchObject({ text: 'Priya, Owen' });
});

it('counts a day once, and only within the dates asked about', async () => {
  expect(await countedIn('how many times did I go skating')).toHaveLength(3);
  expect(await countedIn('how often did I go skating in 2023')).toHaveLength(1);
});

it('counts no plan, postcard or other person as a visit', async () => {
  expect(await countedIn('how many times did I go to Lisbon')).toEqual(['2021-05-10', '2022-04-02']);
});

it('gives no first time while an earlier entry is in doubt', async () => {
  const unsure = fakeReader({
    modelId: 'unsure',
    supports: (_, text) => (text.includes('2021') ? 0.5 : undefined),
  });
  expect((await diary.search('my first time skating', null, { readers: [unsure] })).answers).toEqual([]);
});

it('counts a sentence with the very words though the reader is less sure', async () => {
  const lukewarm = fakeReader({ modelId: 'lukewarm', supports: () => 1.5 });
  lukewarm.calibration.event.sure = 2;
  const { answers } = await diary.search('how many times did I go skating', null, { readers: [lukewarm] });
  expect(answers[0].citations).toHaveLength(3);
});

it('takes the time from an earlier sentence that sets it, and counts no anniversary', async () => {
  expect(await answersTo('when did Dad have a stroke')).toMatchObject([
    { from: '2019-01-15', said: 'Yesterday' },
  ]);
  expect(await countedIn('how many times did Dad have a stroke')).toEqual(['2019-01-16']);
});

it('dates a person’s deed only where the person is named at it', async () => {
  const filler = 'Then more of the usual business at the office until noon. '.repeat(16);
  const long = await testDiary([
    { when: '2020-01-01', text: `Nadia rang at breakfast. ${filler}He has sold the canoe.` },
    { when: '2021-01-01', text: `${filler}Nadia has sold the piano.` },
    { when: '2021-02-01', text: 'Lunch with Mum, and Nadia too.' },
    { when: '2021-03-01', text: 'Saw Mum at the baths.' },
    { when: '2022-02-01', text: 'Saw the twins, who grumbled about their mum.' },
  ]);
  const gullible = fakeReader({
    modelId: 'gullible',
    supports: (_, text) => (/canoe/.test(text) ? 3 : undefined),
  });
  const answers = async (text: string) => (await long.search(text, null, { readers: [gullible] })).answers;
  expect(await answers('when did Nadia sell the canoe')).toEqual([]);
  expect(await answers('when did Nadia sell the piano')).toMatchObject([{ from: '2021-01-01' }]);
  expect(await answers('when did I last see Mum')).toMatchObject([{ from: '2021-03-01' }]);
});

it('takes a birthday for a date only where the birthday is what is asked', async () => {
  const askedIn = async (text: string) => (await diary.search(text, null)).reading.asked;
  expect(await askedIn('what is Owen’s birthday')).toBe('when');
  expect(await askedIn('what was the cake for my birthday')).toBe('what');
});

it('gives a plan its date, but not as a thing that happened', async () => {
  expect(await ask('when is our wedding')).toMatchObject({ from: '2026-05-16' });
  expect(await ask('when was our wedding')).toBeNull();
});

it('answers in the writer’s words, with their sentence quoted and the words marked', async () => {
  expect(await answersTo('how much did the clutch cost')).toMatchObject([
    { text: '£640', citations: [{ quote: 'The new clutch cost £640.', mark: { start: 20, end: 24 } }] },
  ]);
});

it('shows two entries that disagree together', async () => {
  const codes = await answersTo('what is the gate code?');
  expect(new Set(codes.map(({ text }) => text))).toEqual(new Set(['4471', '9020']));
  const games = await answersTo('when did I play croquet');
  expect(new Set(games.map(({ from }) => from))).toEqual(new Set(['2018-07-01', '2019-07-01']));
});

it.each([
  'when did I go paragliding',
  'who did I unpack the kiln with',
  'which kiln did I unpack',
  'how much were the passports',
  'when did I go to Whitby with Dad in 2019',
  'when did I sprain my ankle',
  'when did we see the comet',
  'oysters',
])('has no answer to “%s”', async (text) => expect(await ask(text)).toBeNull());

it('never answers “when” with the date of a note’s file', async () => {
  const note = { text: 'Unpacked the kiln.', note: noteAt('Vault/Kiln.md') };
  const rest = Array.from({ length: 20 }, () => ({ when: '2020-03-01', text: 'Rain again, stayed in.' }));
  const question = 'When did I unpack the kiln?';
  expect(await answersTo(question, await testDiary([{ ...note, when: '2023-06-01' }, ...rest]))).toHaveLength(
    1,
  );
  expect(await answersTo(question, await testDiary([note, ...rest]))).toEqual([]);
});
