import { describe, expect, test } from 'vitest';
import { fakeEncoder } from './testing/fake-encoder.ts';
import { fakeReader } from './testing/fake-reader.ts';
import { testDiary } from './testing/test-diary.ts';

describe('stems follow the entry’s language', () => {
  test.each([
    ['Häuser', 'Wir haben uns heute ein altes Haus angesehen.'],
    ['comer', 'El niño no comió nada en todo el día.'],
    ['chanter', 'Nous avons chanté toute la soirée avec les voisins.'],
    ['gatti', 'Il gatto dei vicini è entrato in cucina.'],
    ['viajar', 'Nós viajamos para o norte com os meus pais.'],
    ['boeken', 'Ik heb vandaag een mooi boek gekocht.'],
    ['красная', 'Купили красный диван.'],
    ['hundarna', 'Vi såg en hund på vägen till affären.'],
  ])('%s', async (query, text) => {
    const diary = await testDiary([
      { id: 'it', text },
      { id: 'other', text: 'A quiet day at home.' },
    ]);
    expect(await diary.ids(`${query} `)).toEqual(['it']);
  });
});

const MIXED = [
  { id: 'hat', when: '2024-03-01', text: 'Lost my hat near the corn exchange and posted a letter.' },
  { id: 'dentist', when: '2024-03-02', text: 'The dentist was running late.' },
  { id: 'katze', when: '2024-03-03', text: 'Die Katze hat schon wieder eine Maus gefangen.' },
  { id: 'kurz', when: '2024-03-04', text: 'Zwei Katzen.' },
  { id: 'pain', when: '2024-03-05', text: 'Hier nous avons acheté du pain pour les voisins.' },
  { id: 'sushi', when: '2024-03-06', text: 'Wir haben heute zum ersten Mal Sushi gegessen.' },
  { id: 'again', when: '2024-04-06', text: 'We ate sushi.' },
];
const diary = await testDiary(MIXED);

describe('in a diary of several languages', () => {
  test('one language’s stems and stop words do not reach another’s entries', async () => {
    expect(await diary.ids('my hat')).toEqual(['hat']);
    expect(await diary.ids('corner ')).toEqual([]);
    expect(await diary.ids('die schon wieder gefangene Maus')).toEqual(['katze']);
  });

  test('an entry too short to show its language is found in any inflection', async () => {
    expect((await diary.ids('Katze ')).sort()).toEqual(['katze', 'kurz']);
  });

  test('phrases and exclusions hold in each', async () => {
    expect(await diary.ids('"eine Maus"')).toEqual(['katze']);
    expect(await diary.ids('"achete du pain"')).toEqual(['pain']);
    expect(await diary.ids('sushi -gegessen')).toEqual(['again']);
  });

  test.each(['lettre ', 'une lettre pour les voisins', 'the kaatze was here', 'der Dentiste'])(
    'no word of %j is corrected into another language',
    async (query) => {
      expect((await diary.search(query)).reading.chips).toEqual([]);
    },
  );

  test('English is still corrected', async () => {
    expect((await diary.search('the dentsit')).reading.text).toBe('the dentist');
  });

  test('an entry is about the days that it speaks of in its own language', async () => {
    expect((await diary.ids('4 March 2024')).slice(0, 2)).toEqual(['kurz', 'pain']);
  });

  test('the English reader reads no other language, and answers nothing that another may contradict', async () => {
    const encoder = fakeEncoder();
    await diary.embedAll(encoder);
    const readers = [fakeReader({ modelId: 'credulous', supports: () => 3 })];
    expect((await diary.search('when did we first have sushi', encoder, { readers })).answers).toEqual([]);
    const { hits } = await diary.search('we ate some sushi', encoder, { readers });
    expect(hits.filter(({ read }) => read).map(({ memory }) => memory.id)).not.toContain('sushi');
    expect(hits[0]).toMatchObject({ memory: { id: 'again' }, isGood: true });
    expect((await diary.search('Katze fängt Maus', encoder, { readers })).checking).toBe('unavailable');
  });
});

test('one entry taken for another language does not take English queries with it', async () => {
  const walks = Array.from({ length: 30 }, () => ({ when: '2024-03-01', text: 'Walked the dog.' }));
  const mostly = await testDiary([...walks, { text: 'Gnocchi fatti in casa con il gorgonzola.' }]);
  expect((await mostly.search('gnocchi gorgonzola yesterday')).reading.when).not.toBeNull();
});
