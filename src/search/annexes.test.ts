import { expect, it } from 'vitest';
import { originAt } from '../diary/annexes.ts';
import { unreadText } from '../diary/file-text.ts';
import { fakeEncoder } from './testing/fake-encoder.ts';
import { fakeReader } from './testing/fake-reader.ts';
import { testDiary } from './testing/test-diary.ts';

const lease = { id: 'lease', name: 'scan0001.pdf', mediaType: 'application/pdf', size: 1 };
const memo = { id: 'memo', name: 'memo.m4a', mediaType: 'audio/mp4', size: 1 };
const pages = [
  { page: 1, text: 'We signed the tenancy on 3 March 2011.' },
  { page: 4, text: 'The deposit is £640. No *ferrets* may be kept.' },
];
const stretches = [
  { start: 0, end: 4, text: 'Just back from the allotment.' },
  {
    start: 65,
    end: 70,
    text: 'Planted the rude barb yesterday.',
    correction: 'Planted the rhubarb yesterday.',
  },
];
const entries = [
  {
    id: 'flat',
    when: '2023-05-08',
    text: 'Sorted the paperwork.',
    attachments: [lease],
    fileTexts: [{ ...unreadText('lease', 'pdf'), parts: pages }],
  },
  {
    id: 'spoken',
    when: '2023-06-02',
    attachments: [memo],
    fileTexts: [{ ...unreadText('memo', 'speech'), parts: stretches }],
  },
];
const diary = await testDiary(entries);
const readers = [fakeReader({ picks: ['£640', '3 March 2011'] })];
const answersTo = async (text: string) => (await diary.search(text, null, { readers })).answers;

it('finds a word on its page, and leaves the entry as it was written', async () => {
  const [hit] = (await diary.search('ferrets')).hits;
  expect(hit.annex.origin).toEqual({ by: 'pdf', file: lease, page: 4 });
  expect(hit.marks.map(({ start, end }) => hit.annex.text.slice(start, end))).toEqual(['ferrets']);
  expect(hit.memory.text).toBe('Sorted the paperwork.');
  expect(hit.memory).not.toHaveProperty('fileTexts');
  expect((await diary.search('paperwork')).hits[0]).not.toHaveProperty('annex');
});

it('finds a corrected word at its moment, and no longer the word that was heard', async () => {
  const [hit] = (await diary.search('rhubarb')).hits;
  expect(originAt(hit.annex, hit.marks[0].start)).toMatchObject({ file: memo, seconds: 65 });
  expect((await diary.search('"rude barb"')).confident).toBe(false);
});

it('says which file an answer is from', async () => {
  expect(await answersTo('how much is the deposit?')).toMatchObject([
    { text: '£640', citations: [{ quote: 'The deposit is £640.', origin: { file: lease, page: 4 } }] },
  ]);
});

it('dates what was said aloud, and nothing that a document says', async () => {
  expect(await answersTo('when did I plant the rhubarb?')).toMatchObject([
    { from: '2023-06-01', citations: [{ origin: { by: 'speech', seconds: 65 } }] },
  ]);
  const signing = await diary.search('when did we sign the tenancy?', null, { readers });
  expect(signing).toMatchObject({ confident: true, answers: [] });
  expect(diary.index.entries().map(({ when }) => when)).toEqual(['2023-06-02', '2023-05-08']);
});

it('embeds only the new pages when a file has been read, and forgets them with the file', async () => {
  const encoder = fakeEncoder();
  const growing = await testDiary([{ ...entries[0], fileTexts: [] }]);
  await growing.embedAll(encoder);
  await growing.save(entries[0]);
  expect(growing.index.progress()).toMatchObject({ passages: 3, embedded: 1 });
  await growing.embedAll(encoder);
  expect(growing.index.progress().embedded).toBe(3);
  await growing.save({ ...entries[0], attachments: [] });
  expect((await growing.search('ferrets')).confident).toBe(false);
});

it('takes the very words of a page for a good match, whatever a reader makes of them', async () => {
  const doubting = { readers: [fakeReader({ supports: () => -3 })] };
  expect((await diary.search('ferrets tenancy', null, doubting)).confident).toBe(false);
  expect((await diary.search('ferrets deposit', null, doubting)).confident).toBe(true);
  expect((await diary.search('sorted paperwork', null, doubting)).confident).toBe(false);
});

const photo = (name: string) => ({ id: 'p', name, mediaType: 'image/jpeg', size: 1 });
const labelled = await testDiary([
  {
    id: 'named',
    text: 'A long day.',
    attachments: [photo('gas_safety-certificate.jpg'), photo('IMG_4471.HEIC')],
  },
  {
    id: 'plain',
    text: 'Look. ![Our first tortoise](attachment:p)',
    markup: 'plain',
    attachments: [photo('a.jpg')],
  },
  { id: 'markdown', text: 'Look. ![The old windmill](attachment:p)', attachments: [photo('b.jpg')] },
  {
    id: 'imported',
    when: '2018-01-04',
    text: 'Walked to work.',
    extra: {
      weather: {
        conditionsDescription: 'Light Snow',
        weatherServiceName: 'HAMweather',
        temperatureCelsius: -1,
      },
      mood: 'grumpy',
      timeZone: 'Europe/Dublin',
      creationDeviceType: 'MacBook Pro',
    },
  },
]);

it.each([
  ['gas safety certificate', 'named', { text: 'gas_safety-certificate.jpg', origin: { by: 'name' } }],
  ['IMG_4471', 'named', { text: 'IMG_4471.HEIC', origin: { by: 'name' } }],
  ['tortoise', 'plain', { text: 'Our first tortoise', origin: { by: 'caption' } }],
  ['windmill', 'markdown', undefined],
  ['light snow', 'imported', { text: 'Weather: Light Snow', origin: { by: 'detail' } }],
  ['grumpy', 'imported', { text: 'Mood: grumpy', origin: { by: 'detail' } }],
])('finds “%s” in a name, a caption or a detail, and shows which', async (query, id, annex) => {
  const [hit] = (await labelled.search(query, null, { readers })).hits;
  expect(hit).toMatchObject({ memory: { id }, isGood: true });
  expect(hit.annex).toEqual(annex);
});

it('leaves an app’s bookkeeping out, and embeds no label', async () => {
  for (const word of ['Dublin', 'MacBook', 'HAMweather']) expect(await labelled.ids(`"${word}"`)).toEqual([]);
  expect(labelled.index.progress().passages).toBe(4);
});

it('dates an occasion by the entry’s own account, though its document says it better', async () => {
  const text = 'A slow day, with rain and errands and a long queue, but at last we signed the tenancy.';
  const both = await testDiary([{ ...entries[0], text }]);
  const supports = (_, passage) => (passage.includes('2011') ? 9 : 3);
  const { answers } = await both.search('when did we sign the tenancy?', null, {
    readers: [fakeReader({ supports })],
  });
  expect(answers).toMatchObject([{ from: '2023-05-08', citations: [{ quote: text }] }]);
});
