import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { neighboursOf } from './around.ts';
import { countByDate, coversByDay } from './calendar.ts';
import { entriesIn, groupIntoCards, idsOf, sectionsOf } from './cards.ts';
import { catalogue, entry, message } from './testing/entries.ts';

const diary = catalogue(
  entry('undated', null),
  entry('year', '2021'),
  entry('month', '2021-03'),
  entry('dawn', '2021-03-04T06:00', { tags: ['run'] }),
  message('hello', '2021-03-04T09:00'),
  message('work', '2021-03-04T10:00', { journal: 'Work' }),
  entry('noon', '2021-03-04T12:00', { photoCount: 1 }),
  message('bye', '2021-03-04T22:00', { tags: ['run'] }),
  message('next day', '2021-03-05T08:00'),
  entry('april', '2021-04-01T08:00'),
  entry('april night', '2021-04-01T23:00'),
);
const cards = groupIntoCards(diary);

describe('groupIntoCards', () => {
  it('makes one card of a chat on a day, even when entries fall between its messages', () => {
    expect(cards.map(idsOf)).toEqual([
      ['april night'],
      ['april'],
      ['next day'],
      ['hello', 'bye'],
      ['noon'],
      ['work'],
      ['dawn'],
      ['month'],
      ['year'],
      ['undated'],
    ]);
  });

  it('puts every memory on one card, and every month in one section', () => {
    const whens = [
      null,
      '2020',
      '2020-01',
      '2020-01-05',
      '2020-01-05T10:00',
      '2020-02-01T09:00',
      '2021-01-05',
    ];
    const row = fc.record({
      when: fc.constantFrom(...whens),
      kind: fc.constantFrom('entry' as const, 'message' as const),
      journal: fc.constantFrom('A', 'B'),
    });
    const property = fc.property(fc.array(row, { maxLength: 40 }), (rows) => {
      const entries = catalogue(...rows.map((fields, index) => entry(`${index}`, fields.when, fields)));
      const grouped = groupIntoCards(entries);
      expect(grouped.flatMap(idsOf).sort()).toEqual(entries.map(({ id }) => id).sort());
      const months = sectionsOf(grouped).map(({ month }) => month);
      expect(new Set(months).size).toBe(months.length);
    });
    fc.assert(property, { seed: 6 });
  });
});

describe('sectionsOf', () => {
  it('counts cards and entries by month, with vague dates apart', () => {
    expect(sectionsOf(cards)).toEqual([
      { month: '2021-04', cardCount: 2, entryCount: 2 },
      { month: '2021-03', cardCount: 6, entryCount: 7 },
      { month: '2021', cardCount: 1, entryCount: 1 },
      { month: null, cardCount: 1, entryCount: 1 },
    ]);
  });
});

describe('entriesIn', () => {
  const ids = (scope: Parameters<typeof entriesIn>[1]) => entriesIn(diary, scope).map(({ id }) => id);

  it('keeps an entry known only by its month in that month, but on none of its days', () => {
    expect(ids({ within: '2021-03' })).toContain('month');
    expect(ids({ within: '2021-03-05' })).toEqual(['next day']);
  });

  it('needs the filters, the period and the ids all to hold', () => {
    expect(ids({ filters: { tag: 'run' }, within: '2021', ids: ['dawn', 'noon'] })).toEqual(['dawn']);
    expect(ids({ ids: [] })).toEqual([]);
  });
});

describe('neighboursOf', () => {
  it('finds the rest of the day and the start of the days on either side', () => {
    expect(neighboursOf(cards, 'april')?.before?.[0].id).toBe('dawn');
    expect(neighboursOf(cards, 'dawn')?.after?.[0].id).toBe('april');
    expect(neighboursOf(cards, 'bye')?.sameDay.map(idsOf)).toEqual([['dawn'], ['work'], ['noon']]);
  });

  it('stays in a chat', () => {
    expect(neighboursOf(cards, 'next day')).toMatchObject({
      before: [{ id: 'hello' }, { id: 'bye' }],
      after: null,
    });
    expect(neighboursOf(cards, 'work')).toMatchObject({ before: null, after: null });
  });

  it('stops at both ends, and gives an undated or unknown memory nothing', () => {
    expect(neighboursOf(cards, 'april')?.after).toBeNull();
    expect(neighboursOf(cards, 'year')?.before).toBeNull();
    expect(neighboursOf(cards, 'undated')).toMatchObject({ before: null, after: null, sameDay: [] });
    expect(neighboursOf(cards, 'missing')).toBeNull();
  });
});

describe('the calendar', () => {
  it('counts a chat once a day', () => {
    expect(countByDate(cards)).toEqual({
      '2021-04-01': 2,
      '2021-03-05': 1,
      '2021-03-04': 4,
      '2021-03': 1,
      '2021': 1,
      '': 1,
    });
  });

  it('lets a photo stand for its day, or else the first entry', () => {
    const covers = [...coversByDay(diary)].map(([day, { id }]) => [day, id]);
    expect(covers).toEqual([
      ['2021-04-01', 'april'],
      ['2021-03-05', 'next day'],
      ['2021-03-04', 'noon'],
    ]);
  });
});
