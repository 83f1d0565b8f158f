import { describe, expect, it } from 'vitest';
import { language as english } from '../language/en/language.ts';
import { facetsOf } from './facets.ts';
import { mentionsOf } from './mentions.ts';
import { catalogue, entry } from './testing/entries.ts';

const diary = catalogue(
  entry('a', '2021-01-10', { people: ['Ann'], places: ['York'], coordinates: [53, -1] }),
  entry('b', '2021-02-10', { people: ['Ann', 'Bo'], places: ['York', 'Leeds'], coordinates: [54, -1] }),
  entry('c', '2021-02-20', { people: ['Ann', 'Bo', 'Cy'], tags: ['walk'] }),
  entry('d', '2021-04-01', { people: ['Cy'], places: ['York'], journal: 'Trips' }),
  entry('e', null, { people: ['Ann', 'Di'] }),
);

describe('facetsOf', () => {
  it('orders names by frequency and dates them by their dated entries', () => {
    expect(facetsOf(diary, english).people).toEqual([
      { name: 'Ann', count: 4, first: '2021-01-10', last: '2021-02-20' },
      { name: 'Bo', count: 2, first: '2021-02-10', last: '2021-02-20' },
      { name: 'Cy', count: 2, first: '2021-02-20', last: '2021-04-01' },
      { name: 'Di', count: 1, first: null, last: null },
    ]);
  });

  it('gives the newest coordinates to the place they belong to and no other', () => {
    expect(facetsOf(diary, english).places.map(({ name, coordinates }) => [name, coordinates])).toEqual([
      ['York', [54, -1]],
      ['Leeds', null],
    ]);
  });
});

describe('mentionsOf', () => {
  it('finds the first and last mention, and the company kept', () => {
    const ann = mentionsOf(diary, 'person', 'Ann');
    expect(ann).toMatchObject({ count: 4, first: { id: 'a' }, last: { id: 'c' } });
    expect(ann.people.map(({ name }) => name)).toEqual(['Bo', 'Cy', 'Di']);
    expect(ann.places.map(({ name }) => name)).toEqual(['York', 'Leeds']);
  });

  it("counts a chat's members as company, but not a diary's writer", () => {
    const written = catalogue(
      entry('a', '2021', { author: 'Sam', people: ['Sam', 'Ann'] }),
      entry('b', '2021', { author: 'Bo', people: ['Bo', 'Ann'], kind: 'message' }),
    );
    expect(mentionsOf(written, 'person', 'Ann').people.map(({ name }) => name)).toEqual(['Bo']);
  });

  it('spreads mentions over the whole diary, empty months included', () => {
    const counts = mentionsOf(diary, 'person', 'Ann').overTime.map(({ from, count }) => [from, count]);
    expect(counts).toEqual([
      ['2021-01', 1],
      ['2021-02', 2],
      ['2021-03', 0],
      ['2021-04', 0],
    ]);
  });

  it.each([
    ['2012-02-01', { from: '2012-01', to: '2012-03', count: 1 }],
    ['1975', { from: '1975', to: '1975', count: 1 }],
    ['1660-01-11', { from: '1660', to: '1669', count: 1 }],
  ])('takes longer periods for a diary that starts in %s', (start, firstPeriod) => {
    const long = catalogue(...diary, entry('old', start, { places: ['York'] }));
    const { overTime } = mentionsOf(long, 'place', 'York');
    expect(overTime[0]).toEqual(firstPeriod);
    expect(overTime.length).toBeLessThanOrEqual(60);
    expect(overTime.reduce((sum, { count }) => sum + count, 0)).toBe(4);
  });

  it('has no dates for a name in undated entries only', () => {
    expect(mentionsOf(diary, 'person', 'Di')).toMatchObject({ count: 1, first: null, overTime: [] });
  });
});
