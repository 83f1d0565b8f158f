import { expect, it } from 'vitest';
import { testDiary } from '../search/testing/test-diary.ts';
import { languageOf } from './detect.ts';
import { language as english } from './en/language.ts';

it.each([
  ['de', 'Den Keller ausgeräumt und alles zum Wertstoffhof gefahren.'],
  ['es', 'Hoy hemos comido en casa de los abuelos.'],
  ['fr', "J'ai oublié mon parapluie dans le métro."],
  ['it', 'Stasera abbiamo cenato dai nonni.'],
  ['pt', 'Fomos à praia e o mar estava gelado.'],
  ['nl', 'Vandaag met de fiets naar het werk gegaan.'],
  ['sv', 'Vi plockade svamp i skogen hela dagen.'],
  ['pl', 'Dzisiaj pojechaliśmy nad jezioro z dziećmi.'],
  ['ru', 'Наконец-то выходной!'],
  ['ja', '今日はZoomで会議があった。'],
  ['zh', '我们在北京吃了烤鸭。'],
  ['ar', 'ذهبت إلى السوق في الصباح.'],
])('knows %s', async (code, text) => {
  expect(await languageOf(text, english)).toBe(code);
});

it.each([
  '',
  '🎂 42',
  'Gym.',
  'Siobhán, Niamh, Aoife',
  'José García Márquez',
  'Rio de Janeiro',
  'Made coq au vin',
  'Tapas, paella, sangria',
  'gnocchi, pesto, burrata',
  'Huevos rancheros for brunch',
  'mortage brokker',
  'brb omw lol',
  'Learned that 猫 means cat.',
  'https://beispiel.de/wir-sind-nicht-zu-hause',
  'Fixed it:\n```\nvar el = doc.querySelector(sel); el.dataset.foo = bar; del baz\n```',
])('leaves %j English', async (text) => {
  expect(await languageOf(text, english)).toBe('en');
});

const MIXED = [
  { id: 'cellar', text: 'Den Keller ausgeräumt und alles zum Wertstoffhof gefahren.' },
  { id: 'hotel', text: 'Wir haben mit Anna ein schönes Hotel gefunden.', people: ['Anna'] },
  { id: 'dog', text: 'Walked the dog past the hotel.' },
];

it('counts the languages of a diary as it changes, and stores them', async () => {
  const diary = await testDiary(MIXED);
  await diary.index.flush();
  await diary.reopen();
  expect(diary.index.languages()).toEqual([
    { code: 'de', memories: 2 },
    { code: 'en', memories: 1 },
  ]);
  await diary.remove('cellar', 'hotel');
  expect(diary.index.languages()).toEqual([{ code: 'en', memories: 1 }]);
});

it.each([
  ['als wir den Dachboden aufgeräumt haben', 'de'],
  ['Keller', 'de'],
  ['clearing out the cellar', 'en'],
  ['quand nous avons vidé la cave', 'fr'],
  ['地下室を片付けた', 'ja'],
  ['Anna', null],
  ['2021', null],
])('takes the query %s to be in %s', async (query, code) => {
  expect((await (await testDiary(MIXED)).search(query)).reading.language).toBe(code);
});
