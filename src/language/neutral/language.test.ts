import { expect, it } from 'vitest';
import { testDiary } from '../../search/testing/test-diary.ts';
import { loadLanguage } from '../load.ts';
import { createDraft, toWords } from '../query-draft.ts';
import { contextOf } from '../testing/context.ts';

const ENTRIES = [
  { id: 'sauna', when: '2021-03-04', text: 'Sauna ja uinti.', people: ['Aino'] },
  { id: 'kahvi', when: '2023-08-20', text: 'Aino toi kahvia. Sauna oli 25.12.2019 kylmä.' },
  { id: 'walked', when: '2024-01-02', text: 'Walked in May.' },
];
const diary = await testDiary(ENTRIES, await loadLanguage('et'));

it.each([
  ['en-GB', 'walk'],
  ['et', 'walked'],
  ['constructor', 'walked'],
])('chooses a language for %s', async (tag, stem) => {
  expect((await loadLanguage(tag)).stemOf('walked')).toBe(stem);
});

it('finds whole words, and the people whom a field names', async () => {
  expect(await diary.ids('UINTI')).toEqual(['sauna']);
  expect((await diary.search('aino')).reading.people).toEqual(['Aino']);
  expect(diary.index.entries().map(({ people }) => people)).toEqual([[], ['Aino'], ['Aino']]);
});

it('reads dates in figures, in a query and in an entry', async () => {
  expect((await diary.ids('sauna 2021'))[0]).toBe('sauna');
  expect((await diary.ids('25.12.2019'))[0]).toBe('kahvi');
  expect((await diary.search('sauna 1500')).reading.when).toBeNull();
});

it('reads no English', async () => {
  const language = await loadLanguage('et');
  const draft = { ...createDraft([]), words: toWords('when did I first walk last May?') };
  const when = await language.readWhen(draft, contextOf([]));
  expect([language.readQuestion(draft), language.readOrder(draft, null), when]).toEqual([null, null, null]);
});
