import { describe, expect, test } from 'vitest';
import { fakeEncoder } from '../testing/fake-encoder.ts';
import { fakeReader } from '../testing/fake-reader.ts';
import { testDiary } from '../testing/test-diary.ts';
import { languagesToOffer } from './english.ts';

const ENGLISH = [
  { id: 'jam', when: '2022-05-01', text: 'Made plum jam with the children, and burnt the pan.' },
  { id: 'sea', when: '2021-07-03', text: 'We swam in the sea and ate chips on the wall.' },
  { id: 'choir', when: '2023-03-02', text: 'Sang in the choir at the town hall this evening.' },
];
const OTHERS = [
  {
    id: 'rad',
    when: '2021-04-02',
    text: 'Mein Fahrrad wurde heute vor dem Bahnhof gestohlen, ich bin so wütend.',
  },
  {
    id: 'chor',
    when: '2020-09-10',
    text: 'Heute habe ich zum ersten Mal im Chor gesungen, es war sehr schön.',
  },
  { id: 'velo', when: '2019-06-01', text: 'Сегодня у меня украли велосипед возле вокзала.' },
  { id: 'cat', when: '2022-11-20', text: 'Кошка опять спала весь день на батарее.' },
];
const english = fakeEncoder({ synonyms: { ocean: 'sea' } });
const synonyms = {
  fahrrad: 'bicycle',
  велосипед: 'bicycle',
  gestohlen: 'stolen',
  украли: 'stolen',
  кошка: 'cat',
  katze: 'cat',
  marmelade: 'jam',
  chor: 'choir',
  gesungen: 'sing',
};
const multilingual = {
  ...fakeEncoder({ modelId: 'multilingual', dimensions: 192, synonyms }),
  pack: 'languages',
};
const both = [english, multilingual];

async function diaryOf(entries) {
  const diary = await testDiary(entries);
  for (const encoder of both) await diary.embedAll(encoder);
  return diary;
}
const mixed = await diaryOf([...ENGLISH, ...OTHERS]);

describe('with Other languages', () => {
  test.each([
    ['the cat', 'cat'],
    ['die Katze hat geschlafen', 'cat'],
    ['Marmelade kochen mit den Kindern', 'jam'],
  ])('%j finds an entry in another language', async (text, id) => {
    const { hits, isMultilingual } = await mixed.search(text, both);
    expect([hits[0].memory.id, isMultilingual]).toEqual([id, true]);
    expect((await mixed.ids(text, english))[0]).not.toBe(id);
  });

  test('English entries keep the English model’s scores, and what only it can find', async () => {
    const englishIn = ({ hits }) =>
      hits.filter(({ memory }) => ENGLISH.some(({ id }) => id === memory.id)).map(({ memory }) => memory.id);
    const found = await mixed.search('the ocean', both);
    expect([found.hits[0].memory.id, found.isMultilingual]).toEqual(['sea', false]);
    expect(englishIn(found)).toEqual(englishIn(await mixed.search('the ocean', english)));
  });

  test('an English diary asked in English is ranked as it is without the pack', async () => {
    const diary = await diaryOf(ENGLISH);
    const unused = { ...multilingual, encodeQuery: () => Promise.reject(new Error('It was asked.')) };
    expect(await diary.search('the ocean', [english, unused])).toEqual(
      await diary.search('the ocean', english),
    );
  });

  test('marks the word that means the same, and no word that is only faintly like one', async () => {
    const marked = async (encoder) => {
      const [{ memory, marks }] = (await mixed.search('the cat', [english, encoder])).hits;
      return marks.map(({ start, end }) => memory.text.slice(start, end));
    };
    const fainter = async (text) => {
      const encoding = await multilingual.encodeQuery(text);
      return { ...encoding, tokenStates: encoding.tokenStates.map((value) => 0.4 * value) };
    };
    expect(await marked(multilingual)).toEqual(['Кошка']);
    await mixed.ids('another search', both);
    expect(await marked({ ...multilingual, encodeQuery: fainter })).toEqual([]);
  });

  test('filters and dates hold in every language', async () => {
    expect((await mixed.ids('stolen bicycle in 2019', both))[0]).toBe('velo');
    expect(await mixed.ids('stolen bicycle', both, { filters: { from: '2023-01-01' } })).toEqual(['choir']);
  });

  test('an entry’s related memories cross languages', async () => {
    expect(await mixed.index.related('velo', null, 1, () => true)).toEqual(['rad']);
  });
});

describe('the English reader', () => {
  async function check(text, encoders = both) {
    const reader = fakeReader({
      supports: (_, passage) => (/choir|\p{sc=Cyrillic}|ich/u.test(passage) ? 3 : -3),
    });
    const { checking, hits, answers } = await mixed.search(text, encoders, { readers: [reader] });
    const good = hits.filter(({ isGood }) => isGood).map(({ memory }) => memory.id);
    return { checking, good, answers, read: reader.passages };
  }

  test.each([[both], [english]])('reads no entry in another language', async (encoders) => {
    const { good, read } = await check('singing in a choir', encoders);
    expect(good).toEqual(['choir']);
    expect(read.filter((passage) => !ENGLISH.some(({ text }) => passage.endsWith(text)))).toEqual([]);
  });

  test('reads nothing for a query in another language', async () => {
    expect(await check('wann habe ich im Chor gesungen')).toMatchObject({ answers: [], read: [] });
  });

  test('does not say that nothing matches while the best entry is unread', async () => {
    const reader = fakeReader();
    const { checking, confident } = await mixed.search('my bicycle was stolen', both, { readers: [reader] });
    expect([checking, confident]).toEqual(['unavailable', false]);
  });

  test('names no first time when an earlier one may be in another language', async () => {
    const question = 'when did I first sing in the choir';
    expect(await check(question)).toMatchObject({ checking: 'unavailable', answers: [] });
    const alone = await (await diaryOf(ENGLISH)).search(question, both, {
      readers: [fakeReader({ supports: () => 3 })],
    });
    expect(alone.answers).toHaveLength(1);
  });
});

test.each([
  [{}, []],
  [{ en: 3000 }, []],
  [{ en: 3000, fr: 3, de: 1 }, []],
  [{ en: 3000, fr: 40, ca: 1 }, ['fr']],
  [{ en: 10, ja: 1 }, ['ja']],
  [{ de: 30, es: 30 }, ['de', 'es']],
])('a diary of %j is offered the pack for %j', (counts, codes) => {
  expect(languagesToOffer(Object.entries(counts).map(([code, memories]) => ({ code, memories })))).toEqual(
    codes,
  );
});
