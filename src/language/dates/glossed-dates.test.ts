import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dayText } from '../../diary/when.ts';
import { testDiary } from '../../search/testing/test-diary.ts';
import { loadLanguage } from '../load.ts';

const ENTRIES = {
  sv: 'Vi var i skogen med barnen och det var kallt.',
  de: 'Wir sind mit den Kindern lange im Wald gewesen.',
  es: 'Hemos estado con los niños en el bosque toda la tarde.',
  fr: 'Nous sommes allés dans la forêt avec les enfants.',
  it: 'Siamo andati nel bosco con i bambini per tutto il pomeriggio.',
  pt: 'Fomos com as crianças à floresta e não choveu.',
  nl: 'We zijn met de kinderen naar het bos geweest.',
  ru: 'Мы ходили с детьми в лес.',
  ja: '子どもたちと森へ行った。',
  zh: '我们和孩子去了森林。',
};
const spanOf = (range) => range && `${dayText(range.from)} ${dayText(range.to)}`;

/** In a diary of that language alone, on Tuesday 1 July 2025. */
async function read(code: string, text: string, options = {}) {
  const diary = await testDiary([{ when: '2020-01-01', text: ENTRIES[code], people: ['Julio'] }]);
  return (await diary.search(text, null, options)).reading;
}

describe('a date in a query', () => {
  it.each([
    ['de', 'gestern Abend', '2025-06-30 2025-06-30'],
    ['de', 'vorgestern', '2025-06-29 2025-06-29'],
    ['de', 'letzte Woche', '2025-06-23 2025-06-29'],
    ['de', 'letzten Sommer', '2024-06-01 2024-08-31'],
    ['de', 'im Sommer vor zwei Jahren', '2023-06-01 2023-08-31'],
    ['de', 'vor drei Jahren', '2022-01-01 2022-12-31'],
    ['de', 'im Mai 2023', '2023-05-01 2023-05-31'],
    ['de', 'am 3. Mai 2023', '2023-05-03 2023-05-03'],
    ['de', 'letztes Jahr im März', '2024-03-01 2024-03-31'],
    ['de', 'letzte Weihnachten', '2024-12-24 2024-12-27'],
    ['de', 'vorletztes Jahr', '2023-01-01 2023-12-31'],
    ['de', 'vor einem halben Jahr', '2025-01-01 2025-01-31'],
    ['es', 'ayer', '2025-06-30 2025-06-30'],
    ['es', 'anteayer', '2025-06-29 2025-06-29'],
    ['es', 'la semana pasada', '2025-06-23 2025-06-29'],
    ['es', 'el verano pasado', '2024-06-01 2024-08-31'],
    ['es', 'hace tres años', '2022-01-01 2022-12-31'],
    ['es', 'en mayo de 2023', '2023-05-01 2023-05-31'],
    ['es', 'el 3 de mayo de 2023', '2023-05-03 2023-05-03'],
    ['es', 'en marzo del año pasado', '2024-03-01 2024-03-31'],
    ['es', 'las Navidades pasadas', '2024-12-24 2024-12-27'],
    ['es', 'verano de 2023', '2023-06-01 2023-08-31'],
    ['fr', 'hier', '2025-06-30 2025-06-30'],
    ['fr', 'avant-hier', '2025-06-29 2025-06-29'],
    ['fr', 'la semaine dernière', '2025-06-23 2025-06-29'],
    ['fr', 'l’été dernier', '2024-06-01 2024-08-31'],
    ['fr', 'il y a trois ans', '2022-01-01 2022-12-31'],
    ['fr', 'en mai 2023', '2023-05-01 2023-05-31'],
    ['fr', 'le 3 mai 2023', '2023-05-03 2023-05-03'],
    ['fr', "en mars de l'année dernière", '2024-03-01 2024-03-31'],
    ['fr', 'Noël dernier', '2024-12-24 2024-12-27'],
    ['fr', 'été 2023', '2023-06-01 2023-08-31'],
    ['it', 'ieri sera', '2025-06-30 2025-06-30'],
    ['it', "l'altro ieri", '2025-06-29 2025-06-29'],
    ['it', 'la settimana scorsa', '2025-06-23 2025-06-29'],
    ['it', "l'estate scorsa", '2024-06-01 2024-08-31'],
    ['it', 'la scorsa estate', '2024-06-01 2024-08-31'],
    ['it', 'tre anni fa', '2022-01-01 2022-12-31'],
    ['it', 'a maggio del 2023', '2023-05-01 2023-05-31'],
    ['it', 'il 3 maggio 2023', '2023-05-03 2023-05-03'],
    ['it', "a marzo dell'anno scorso", '2024-03-01 2024-03-31'],
    ['it', 'lo scorso Natale', '2024-12-24 2024-12-27'],
    ['pt', 'ontem', '2025-06-30 2025-06-30'],
    ['pt', 'anteontem', '2025-06-29 2025-06-29'],
    ['pt', 'na semana passada', '2025-06-23 2025-06-29'],
    ['pt', 'no verão passado', '2024-06-01 2024-08-31'],
    ['pt', 'há três anos', '2022-01-01 2022-12-31'],
    ['pt', 'três anos atrás', '2022-01-01 2022-12-31'],
    ['pt', 'em maio de 2023', '2023-05-01 2023-05-31'],
    ['pt', 'em março do ano passado', '2024-03-01 2024-03-31'],
    ['pt', 'no Natal passado', '2024-12-24 2024-12-27'],
    ['nl', 'gisteravond', '2025-06-30 2025-06-30'],
    ['nl', 'eergisteren', '2025-06-29 2025-06-29'],
    ['nl', 'vorige week', '2025-06-23 2025-06-29'],
    ['nl', 'afgelopen zomer', '2024-06-01 2024-08-31'],
    ['nl', 'drie jaar geleden', '2022-01-01 2022-12-31'],
    ['nl', 'in mei 2023', '2023-05-01 2023-05-31'],
    ['nl', 'op 3 mei 2023', '2023-05-03 2023-05-03'],
    ['nl', 'vorig jaar maart', '2024-03-01 2024-03-31'],
    ['nl', 'vorige kerst', '2024-12-24 2024-12-27'],
    ['ru', 'вчера', '2025-06-30 2025-06-30'],
    ['ru', 'позавчера', '2025-06-29 2025-06-29'],
    ['ru', 'на прошлой неделе', '2025-06-23 2025-06-29'],
    ['ru', 'прошлым летом', '2024-06-01 2024-08-31'],
    ['ru', 'три года назад', '2022-01-01 2022-12-31'],
    ['ru', 'год назад', '2024-01-01 2024-12-31'],
    ['ru', 'в мае 2023 года', '2023-05-01 2023-05-31'],
    ['ru', '3 мая 2023 г.', '2023-05-03 2023-05-03'],
    ['ru', 'в марте прошлого года', '2024-03-01 2024-03-31'],
    ['ru', 'летом 2023', '2023-06-01 2023-08-31'],
    ['ru', 'прошлое Рождество', '2025-01-06 2025-01-08'],
    ['ja', '昨日', '2025-06-30 2025-06-30'],
    ['ja', '一昨日', '2025-06-29 2025-06-29'],
    ['ja', '先週', '2025-06-23 2025-06-29'],
    ['ja', '去年の夏', '2024-06-01 2024-08-31'],
    ['ja', '三年前', '2022-01-01 2022-12-31'],
    ['ja', '３年前', '2022-01-01 2022-12-31'],
    ['ja', '2023年5月', '2023-05-01 2023-05-31'],
    ['ja', '2023年5月3日', '2023-05-03 2023-05-03'],
    ['ja', '去年の3月', '2024-03-01 2024-03-31'],
    ['ja', '去年のクリスマス', '2024-12-24 2024-12-27'],
    ['ja', '半年前', '2025-01-01 2025-01-31'],
    ['zh', '昨天', '2025-06-30 2025-06-30'],
    ['zh', '前天', '2025-06-29 2025-06-29'],
    ['zh', '上个星期', '2025-06-23 2025-06-29'],
    ['zh', '去年夏天', '2024-06-01 2024-08-31'],
    ['zh', '三年前', '2022-01-01 2022-12-31'],
    ['zh', '两年前的夏天', '2023-06-01 2023-08-31'],
    ['zh', '2023年5月3号', '2023-05-03 2023-05-03'],
    ['zh', '去年三月', '2024-03-01 2024-03-31'],
    ['zh', '去年圣诞节', '2024-12-24 2024-12-27'],
  ])('%s: %s', async (code, text, days) => {
    expect(spanOf((await read(code, text)).when?.ranges[0])).toBe(days);
  });

  it.each([
    ['de', 'Zelten am See letzten Sommer', 'Zelten am See'],
    ['de', 'Weihnachten 2022 bei Oma', 'Weihnachten bei Oma'],
    ['de', 'Einkaufen vor Weihnachten', 'Einkaufen'],
    ['fr', 'la plage en août', 'la plage'],
    ['ru', 'дача в июне', 'дача'],
    ['ja', '去年の夏の花火', '花火'],
    ['ja', '昨日にんじんを買った', 'にんじんを買った'],
    ['zh', '我去年夏天去了海边', '我 去了海边'],
  ])('leaves the topic: %s', async (code, text, topic) => {
    expect(await read(code, text)).toMatchObject({ text, topic, when: expect.anything() });
  });

  it.each([
    ['de', 'der letzte Tag vor der Prüfung'],
    ['de', 'ein Morgen am Meer'],
    ['es', 'el mar con Julio'],
    ['es', 'hace frío'],
    ['fr', 'mon fils a été malade'],
    ['it', 'sei anni di scuola'],
    ['pt', 'a minha cidade natal'],
    ['pt', 'a segunda vez com o Marco'],
    ['ru', 'дочке пять лет'],
    ['ja', '秋葉原で青春'],
    ['zh', '夏威夷的冬瓜'],
  ])('is not seen in %s: %s', async (code, text) => {
    expect((await read(code, text)).when).toBeNull();
  });

  it.each([
    ['zh', '上周五'],
    ['de', 'letzte Woche Freitag'],
  ])('can be a weekday of a week: %s', async (code, text) => {
    const { when } = await read(code, text);
    expect([spanOf(when.ranges[0]), when.weekdays]).toEqual(['2025-06-23 2025-06-29', [5]]);
  });

  it('can be dismissed', async () => {
    const [chip] = (await read('ja', '去年の夏の花火')).chips;
    expect(await read('ja', '去年の夏の花火', { dismissed: [chip.id] })).toMatchObject({
      when: null,
      topic: '去年の夏の花火',
    });
  });

  it.each([
    ['de', 'die Prüfung im Studium', 'Studium'],
    ['sv', 'när vi bodde ihop under studietiden', 'studietiden'],
  ])('can be a period that the user has taught: %s', async (code, text, phrase) => {
    const facts = [{ kind: 'period', phrase, from: '2015', to: '2018' }];
    const { language, when, topic } = await read(code, text, { knowledge: { facts, nameEdits: [] } });
    expect([language, spanOf(when.ranges[0])]).toEqual([code, '2015-01-01 2018-12-31']);
    expect(topic).not.toContain(phrase);
  });

  it('follows the hemisphere', async () => {
    const { when } = await read('pt', 'no inverno passado', { hemisphere: 'south' });
    expect(spanOf(when.ranges[0])).toBe('2024-06-01 2024-08-31');
  });

  it('loses no letter of any jumble of date words', async () => {
    const words = fc.constantFrom(...'去年 の 夏 3 月 前 日 、 海 に - 2023 年 A ! 𠮷'.split(' '), ' ');
    const property = fc.asyncProperty(fc.array(words, { maxLength: 12 }), async (pieces) => {
      const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
      const query = `花 ${pieces.join('').replaceAll(' -', '')}`.replace(' -', ' ');
      expect(letters((await read('ja', query)).text)).toBe(letters(query));
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });
});

it.each(['the estate agent', 'a trip to Mars', 'ham and mayo', 'Natale came to dinner', 'a gift for Mei'])(
  'no other language’s date is seen in the English query: %s',
  async (query) => {
    const diary = await testDiary(Object.values(ENTRIES).map((text) => ({ when: '2020-01-01', text })));
    expect((await diary.search(query)).reading.when).toBeNull();
  },
);

it.each([
  ['de', 'Gestern war es kalt. Heute nicht, im Mai auch nicht.', [['Gestern', '2024-03-09 2024-03-09']]],
  ['de', 'Wie im Sommer 2019. Es kostet 2020 Euro.', [['im Sommer 2019', '2019-06-01 2019-08-31']]],
  ['es', 'Nos vimos hace dos años.', [['hace dos años', '2022-01-01 2022-12-31']]],
  ['ja', '先月は忙しかった。', [['先月は', '2024-02-01 2024-02-29']]],
])('finds the days that an entry speaks of: %s', async (code, text, expected) => {
  const mentions = (await loadLanguage(code)).mentionedDates(text, '2024-03-10');
  expect(mentions.map((each) => [text.slice(each.start, each.end), spanOf(each)])).toEqual(expected);
});
