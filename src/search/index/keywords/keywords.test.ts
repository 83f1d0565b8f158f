import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stemOf } from '../../../language/en/stems.ts';
import { fold, wordsOf } from '../../../language/words.ts';
import { testDiary } from '../../testing/test-diary.ts';

const folded = (text: string) => wordsOf(text).map((word) => word.folded);

describe('words', () => {
  test.each([
    ["Pip's café, didn’t go", ['pip', 'cafe', "didn't", 'go']],
    ['£228,500 for VK-40718', ['228500', 'for', 'vk', '40718']],
    ['Straße in Łódź', ['strasse', 'in', 'lodz']],
    ['Привет, Κόσμος', ['привет', 'κοσμοσ']],
    ['京都でＡＢＣ', ['京', '都', 'で', 'abc']],
    ['नमस्ते दुनिया', ['नमस्ते', 'दुनिया']],
    ['cake🎂!', ['cake', '🎂']],
    ['... — ', []],
  ])('%s', (text, expected) => {
    expect(folded(text)).toEqual(expected);
  });

  test('a word is the same whether its accents are composed or not', () => {
    expect(folded('Thérèse がんばる'.normalize('NFD'))).toEqual(folded('Thérèse がんばる'));
  });

  test('inflections share a stem, irregular ones too', () => {
    expect(['walks', 'walked', 'bought', 'buying'].map(stemOf)).toEqual(
      ['walk', 'walk', 'buy', 'buy'].map(stemOf),
    );
  });

  test('the words of any text lie in order, each the fold of its span', () => {
    const property = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      let end = 0;
      for (const word of wordsOf(text)) {
        expect(word.start).toBeGreaterThanOrEqual(end);
        expect(word.folded).toBe(fold(text.slice(word.start, word.end)));
        end = word.end;
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('keyword search', () => {
  const ENTRIES = [
    { id: 'walk', text: 'Walked the red dog to the green gate.', tags: ['Outdoors', 'Long walks'] },
    { id: 'gate', text: 'The dog is green with paint from the red gate. #DIY' },
    { id: 'fields', text: 'A quiet day.', title: 'Rest', people: ['Zoë Quill'], place: { name: 'Tenby' } },
    { id: 'kyoto', text: '昨日は京都で猫を見ました。' },
    { id: 'tokyo', text: '東京の都心は混んでいた。' },
    { id: 'beijing', text: '我们在北京吃了烤鸭。' },
    { id: 'annex', text: 'Annabel painted the annex. ![](attachment:abc123) 🎂' },
  ];

  test.each([
    ['walking', ['walk']],
    ['"red dog"', ['walk']],
    ['"dog red"', []],
    ['gate -paint', ['walk']],
    ['#outdoors', ['walk']],
    ['#long-walks', ['walk']],
    ['#diy', ['gate']],
    ['#gate', []],
    ['zoe', ['fields']],
    ['tenby', ['fields']],
    ['"tenby zoe"', []],
    ['"京都"', ['kyoto']],
    ['猫', ['kyoto']],
    ['烤鸭', ['beijing']],
    ['Annab', ['annex']],
    ['abc123', []],
    ['🎂', ['annex']],
    ['🦊', []],
    ['', []],
    ['  ?! ', []],
  ])('%s finds %j', async (query, expected) => {
    expect(await (await testDiary(ENTRIES)).ids(query)).toEqual(expected);
  });

  test('two characters together count for more than the same two apart', async () => {
    expect((await (await testDiary(ENTRIES)).ids('京都')).slice(0, 2)).toEqual(['kyoto', 'tokyo']);
  });

  test('a phrase is found wherever it is in a text, across passages too, and nowhere else', async () => {
    const words = (maxLength) =>
      fc.array(fc.constantFrom('red', 'green', 'blue', 'grey'), { minLength: 1, maxLength, size: 'max' });
    const property = fc.asyncProperty(
      fc.array(words(150), { minLength: 1, maxLength: 6 }),
      fc.nat(),
      async (texts, seed) => {
        const diary = await testDiary(texts.map((text, at) => ({ id: String(at), text: text.join(' ') })));
        const phrase = texts[0]
          .slice(seed % texts[0].length)
          .slice(0, 12)
          .join(' ');
        const holders = texts.flatMap((text, at) => (text.join(' ').includes(phrase) ? String(at) : []));
        expect((await diary.ids(`"${phrase}"`)).sort()).toEqual(holders);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 60 });
  });
});
