import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { testDiary } from '../../src/search/testing/test-diary.ts';
import { createNodeEncoder } from '../node-encoder.ts';
import { cachedEncoder } from './cached-encoder.ts';
import { readSet } from './read-set.ts';

const MODEL_BUILD_TIMEOUT_MS = 900_000;
const { scopes } = await readSet(fileURLToPath(new URL('./fixtures/search-cases', import.meta.url)));

let encoder;
beforeAll(async () => {
  encoder = cachedEncoder(await createNodeEncoder());
}, MODEL_BUILD_TIMEOUT_MS);

/** The first hit, by keywords alone and then with the real model, each with the words marked in it. */
async function firstHits(entries, text) {
  const diary = await testDiary(entries);
  await diary.embedAll(encoder);
  const responses = [await diary.search(text), await diary.search(text, encoder)];
  return responses.map(({ hits: [hit] }) => ({
    id: hit?.memory.id,
    marked: hit?.marks
      .filter(({ kind }) => kind === 'word')
      .map(({ start, end }) => hit.memory.text.slice(start, end))
      .join(' '),
  }));
}

describe.each(scopes)('$name', ({ memories, queries }) => {
  test.each(queries)('$text', async ({ text, relevant: [id] }) => {
    const right = { id, marked: expect.stringMatching(/./) };
    expect(await firstHits(memories, text)).toEqual([right, right]);
  });
});

// The query, the entry that must come first with what must be marked in brackets, then entries that must not.
const CASES = {
  'part of a word': [
    [
      'Schlüssel',
      'Den [Wohnungsschlüssel] wieder im Büro vergessen.',
      'Die Schüssel ist mir heute zerbrochen.',
    ],
    [
      'Zahnarzt',
      'Ich habe den [Zahnarzttermin] auf Montag verschoben.',
      'Beim Arzt musste ich lange warten.',
    ],
    ['Rad', 'Mein [Fahrrad] hat schon wieder einen Platten.', 'Heute waren es nur drei Grad und es regnete.'],
    [
      'Suppe',
      'Es gab eine [Suppe] und danach noch Brot mit Käse für alle.',
      'Oma hat uns Kürbissuppe gekocht.',
    ],
    ['Versicherung', '[Reiseversicherung].', 'Sicher nicht.'],
    ['Gartenzaun', 'Wir haben den [Zaun] endlich gestrichen.', 'Wir haben die Küche endlich gestrichen.'],
    [
      'verzekering',
      'Vandaag heb ik de [reisverzekering] eindelijk opgezegd.',
      'Ik weet het niet zo zeker meer.',
    ],
    ['tårta', 'Vi åt [jordgubbstårta] hos mormor och det var gott.', 'Jag ska starta en ny kurs på måndag.'],
    ['cake', 'Brought a [cheesecake] to the office.', 'Baked bread and some buns.'],
    ['مدرسة', 'ذهب الأولاد [للمدرسة] مبكرا', 'شربت القهوة في البيت'],
    ['السوق', 'مررت قرب [سوق] صغير', 'شربت القهوة في البيت'],
    ['ספרייה', 'ישבתי [בספרייה] כל היום', 'אכלנו ארוחת ערב בבית'],
    ['רכבת', 'האוטובוס [והרכבת] איחרו היום', 'אכלנו ארוחת ערב בבית'],
    ['request', 'Replaced the last [XMLHttpRequest] today.', 'Asked for a day off.'],
    ['user profile', 'The crash is in [loadUserProfile] again.', 'A new user signed up.'],
    ['saveDraft', 'The [save draft] button is broken.', 'Saved some money on the beer.'],
  ],
  'joined or split': [
    ['e-mail', 'Spent the whole wet morning on [email] and forms.', 'The mail came late.'],
    ['wifi', 'No [Wi]-[Fi] in the cottage, so we played cards.', 'My wife rang.'],
    [
      'icecream',
      'Had an [ice cream] on the pier before the rain.',
      'Ice on the pond, and cream in the soup.',
    ],
    ['note book', 'Left my [notebook] on the bus home.', 'Wrote a note.'],
    ['covid19', 'Tested positive for [COVID-19] at the clinic.', 'Turned 19.'],
    ['obrien', 'Signed the lease with [O’Brien] at last.', 'Brian called.'],
    ['C++', 'Spent the evening on the old [C++] parser and its tests.', 'Vitamin C.', 'Wrote some C#.'],
    ['c#', 'Spent the evening on the old [C#] parser and its tests.', 'Vitamin C.', 'Wrote some C++.'],
  ],
  elisions: [
    ['hôpital', 'Passé la journée à [l’hôpital] avec maman.', 'Dormi dans un hôtel près de la gare.'],
    ["l'orage", 'Un gros [orage] a éclaté pendant la nuit.', 'Acheté des oranges pour le goûter.'],
    ['amica', "Sono uscita con [un'amica] di mia sorella.", 'Ho stirato una camicia per domani.'],
    ['İzmir', "Bütün hafta [İzmir'de] kaldık ve çok yüzdük.", 'Bugün evde kaldım ve kitap okudum.'],
  ],
  numbers: [
    ['02079460958', 'The plumber: ([020]) [7946] [0958].', 'The joiner: (020) 7946 0321.'],
    ['555 010 4477', 'Her new number is [555]-[010]-[4477].', 'His new number is 555-010-9120.'],
    ['+44 7700 900123', 'The sitter is on [07700900123].', 'The cleaner is on 07700900987.'],
    ['900123', 'The sitter is on [07700900123].', 'The cleaner is on 07700900987.'],
    ['0612345678', 'Le garage: [06.12.34.56.78].', 'Le dentiste: 06.98.76.54.32.'],
    ['250 000', 'They want [250,000] for the flat.', 'They want 250 for the sofa.'],
    ['firmware 2.1.20', 'The [firmware] is at [2.1.20] now.', 'The firmware is at 2.1.19 now.'],
    ['12-03-22', 'The sort code is [12-03-22].', 'The sort code is 40-11-62.'],
    ['room 2019', 'They put us in [room] [2019].', 'They put us in room 1408.'],
  ],
  accents: [
    ['papá', 'Hoy he ido con [papá] al médico y luego a comer.', 'Una papa asada, y otra papa para el niño.'],
    ['papa', 'Hoy he comido una [papa] asada con sal y aceite.', 'Papá ha llamado, y papá no viene hoy.'],
    ['schön', 'Der Abend am Fluss war wirklich [schön] und warm.', 'Es ist schon spät, schon wieder.'],
    ['résumé', 'Sent my [résumé] off to the agency this morning.', 'Classes resume.'],
    ['pêche', 'Nous sommes allés à la [pêche] avec mon oncle.', 'Ce serait un péché de ne pas y aller.'],
    [
      'cancion',
      'No me sale de la cabeza esa [canción] del anuncio.',
      'Hoy hemos jugado en la cancha del barrio.',
    ],
    ['Muenchen', 'Wir sind mit dem Zug nach [München] gefahren.', 'Wir haben mit den Mönchen gegessen.'],
    [
      'Müller',
      'Herr [Mueller] hat heute die Heizung repariert.',
      'Ich habe heute die Mühle am Bach besucht.',
    ],
    ['Tromsoe', 'Flew to [Tromsø] for the lights.', 'Played the trombone.'],
  ],
  'an unfinished word': [
    ['physio', 'The [physiotherapist] gave me stretches.', 'Failed the physics test.'],
    ['gardeni', 'An hour of [gardening] before tea.', 'Saw the warden.'],
    ['dinner with the archit', '[Dinner] with the [architect].', 'Dinner under the arch.'],
    ['Geburtsta', 'Wir haben Omas [Geburtstag] im Garten gefeiert.', 'Wir haben die Geburt gut überstanden.'],
  ],
  'asking for entries': [
    'Which entries talk about the heron?',
    'do any of my notes mention a heron',
    'show me all notes containing heron',
    'where did I write about the heron',
    'any mention of a heron',
    'search my diary for heron',
    'is there an entry that refers to a heron',
  ].map((query) => [
    query,
    'A [heron] stood in the shallows.',
    'Sorted my notes and diary entries, not to mention the talk I must write.',
  ]),
};

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  test.each(cases)('%s', async (query, right, ...others) => {
    // Both before and after the others, so that no tie goes its way.
    const texts = [...others, right.replace(/[[\]]/g, ''), ...others];
    const entries = texts.map((text, at) => ({ id: String(at), when: `2023-0${at + 1}-11`, text }));
    const marked = Array.from(right.matchAll(/\[(.+?)\]/g), ([, word]) => word).join(' ');
    const hit = { id: String(others.length), marked };
    expect(await firstHits(entries, query)).toEqual([hit, hit]);
  });
});
