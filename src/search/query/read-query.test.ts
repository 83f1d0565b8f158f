import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Fact } from '../../diary/facts.ts';
import type { QueryContext } from '../../language/reading.ts';
import { contextOf } from '../../language/testing/context.ts';
import { readQuery } from './read-query.ts';

const DIARY = [
  'Cinema with Will, then a nice curry. Will said it was too long.',
  'Lunch with Sarah K at the market. Rang Dad after.',
  'Long weekend in Kraków with Sarah M and a hedgehog.',
  'Did a parkrun with Al. Signed the will at the dentist.',
  'Crepes with Pip. Later I argued with Philippa.',
  { text: 'Walked round the lake with Tom.', place: { name: 'Roundhay Park, Leeds' } },
  { text: '今天很好', people: ['小明'] },
];
const read = (text: string, overrides: Partial<QueryContext> = {}) =>
  readQuery(text, contextOf(DIARY, overrides));

describe('who and where', () => {
  it.each([
    ['cinema with will', ['Will']],
    ['Will’s birthday', ['Will']],
    ['making a will', []],
    ['lunch with Sarah', ['Sarah K', 'Sarah M']],
    ['lunch with sarah m', ['Sarah M']],
    ['always walking alone', []],
    ['phoning my father', ['Dad']],
    ['phoning Tom’s father', ['Tom']],
    ['lake with Thomas', ['Tom']],
    ['和小明吃饭', ['小明']],
  ])('%s', async (text, people) => {
    expect((await read(text)).people).toEqual(people);
  });

  it('finds a place without its accents or its last word', async () => {
    expect((await read('krakow')).places).toEqual(['Kraków']);
    expect((await read('walk at Roundhay')).places).toEqual(['Roundhay Park']);
  });

  it('forgets a name whose chip is removed', async () => {
    expect(await read('lunch with Tom', { dismissed: ['who:tom'] })).toMatchObject({ people: [], chips: [] });
  });
});

describe('order and questions', () => {
  it.each([
    ['the first time I went swimming', 'first', null, 'I went swimming'],
    ['most recent haircut', 'last', null, 'haircut'],
    ['when did I last see Tom', 'last', 'when', 'Tom'],
    ['first aid course', null, null, 'first aid course'],
    ['last minute tickets', null, null, 'last minute tickets'],
    ['when I was ill', null, null, 'when I was ill'],
    ['how many times did we go skating', null, 'how-often', 'skating'],
    ['how long ago was the flood', null, 'how-long-ago', 'the flood'],
    ['where did we eat oysters', null, 'where', 'eat oysters'],
    ['who did I go skating with', null, 'who', 'skating with'],
  ])('%s', async (text, order, asked, topic) => {
    expect(await read(text)).toMatchObject({ order, asked, topic });
  });
});

describe('operators', () => {
  it('takes out phrases, exclusions and tags', async () => {
    expect(await read('“last summer” curry -Tom -"take away" #food')).toMatchObject({
      phrases: ['last summer'],
      excluded: ['Tom', 'take away'],
      tags: ['food'],
      when: null,
      text: 'last summer curry',
    });
  });

  it('leaves minus signs, hyphens, numbers and a lone quote alone', async () => {
    const text = '-5 degrees check-up #1 "cold';
    expect(await read(text)).toMatchObject({ text, phrases: [], excluded: [], tags: [] });
  });
});

describe('spelling', () => {
  it.each([
    ['dentsit', 'dentist'],
    ['hedghog', 'hedgehog'],
    ['parkrn', 'parkrun'],
    ['weekend in Krakov', 'weekend in Krakow'],
    ['Phillipa’s', "Philippa's"],
    ['my niece', 'my niece'],
    ['Crete', 'Crete'],
    ['"dentsit"', 'dentsit'],
    ['xylqzt', 'xylqzt'],
  ])('%s', async (text, corrected) => {
    expect((await read(text)).text).toBe(corrected);
  });

  it('is undone by its chip', async () => {
    const [chip] = (await read('dentsit')).chips;
    expect(chip).toMatchObject({ kind: 'spelling', label: 'dentist, not dentsit' });
    expect(await read('dentsit', { dismissed: [chip!.id] })).toMatchObject({
      text: 'dentsit',
      unknownWords: ['dentsit'],
    });
  });
});

describe('facts', () => {
  const facts: Fact[] = [
    { kind: 'relation', phrase: 'my brother', means: 'Tom' },
    { kind: 'alias', phrase: 'Pip', means: 'Philippa' },
    { kind: 'relation', phrase: 'my best friend', means: 'pip' },
  ];

  it('fills in a relation and shows it as a chip', async () => {
    expect(await read('walk with my brother', { facts })).toMatchObject({
      topic: 'walk with my brother Tom',
      people: ['Tom'],
      alternatives: [['brother', 'Tom']],
      chips: [{ kind: 'fact', label: 'my brother: Tom' }],
    });
  });

  it('does not give the writer’s relation to someone else', async () => {
    expect((await read('Will’s brother', { facts })).people).toEqual(['Will']);
  });

  it('searches for both names of an alias, whichever is typed', async () => {
    expect((await read('crepes with Philippa', { facts })).topic).toBe('crepes with Philippa Pip');
    expect((await read('argued with Pip', { facts })).topic).toBe('argued with Pip Philippa');
    expect((await read('my best friend', { facts })).people).toEqual(['Philippa']);
  });
});

it('reads any text, with chips that can each be removed', async () => {
  const context = contextOf(DIARY);
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 6 }),
    fc.constantFrom('"', '-a', '#b', 'Tom', 'May', 'first time', 'constructor'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
      const text = pieces.join(' ');
      const dismissed = (await readQuery(text, context)).chips.map(({ id }) => id);
      const { chips } = await readQuery(text, { ...context, dismissed });
      expect(chips.filter(({ id }) => dismissed.includes(id))).toEqual([]);
    }),
    { seed: 8, numRuns: 200 },
  );
});

it('looks a repeated operator up once', async () => {
  const reading = await readQuery('"a" "A!" -the -The #x #X '.repeat(80), contextOf([]));
  expect(reading).toMatchObject({ phrases: ['a'], excluded: ['the'], tags: ['x'] });
});
