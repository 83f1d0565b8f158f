import { describe, expect, it } from 'vitest';
import { parseDateField } from './date-field.ts';
import { parseDate } from './date-text.ts';
import { instantOf, wallClockAt } from './instants.ts';
import { findOrder, wallClockOf } from './order.ts';
import { dateInPath } from './path-date.ts';

const whenOf = (text: string, time?: string) => {
  const date = parseDateField(text, time);
  return date && wallClockOf(date);
};

describe('a written date', () => {
  it.each([
    '2023-05-14',
    '2023/5/14',
    '2023.05.14',
    '2023. 5. 14.',
    '20230514',
    '14/05/2023',
    '5/14/23',
    '14.5.23',
    '14-May-23',
    '14 MAY 2023',
    '14th of May, 2023',
    'Sunday the 14th of May 2023',
    'Sun, May 14th 2023',
    'May 14 ’23',
    '2023-May-14',
    'Sonntag, 14. Mai 2023',
    'dimanche 14 mai 2023',
    'domingo, 14 de mayo de 2023',
    '14 maja 2023',
    '14 мая 2023 г.',
    '14. toukokuuta 2023',
    '2023年5月14日',
    '2023년 5월 14일',
    '١٤/٠٥/٢٠٢٣',
    '２０２３-０５-１４',
    '2023–05–14',
    '45060',
    '2023-05-14 (Sun)',
    '@May 14, 2023',
    'May 14, 2023 → May 16, 2023',
  ])('%s is 14 May 2023', (text) => {
    expect(whenOf(text)).toBe('2023-05-14');
  });

  it.each([
    ['2023-05-14 12:05 AM', '00:05'],
    ['2023-05-14 12:05\u202fp.m.', '12:05'],
    ['14/5/2023 8:28\u00a0p.\u00a0m.', '20:28'],
    ['May 14, 2023 at 9pm', '21:00'],
    ['14.5.2023 klo 16.58', '16:58'],
    ['14 mai 2023 à 9h05', '09:05'],
    ['14.05.2023 um 7:30 Uhr', '07:30'],
    ['2023/5/14 下午3:04', '15:04'],
    ['2023-05-14T21:40:00-06:00', '21:40:00'],
    ['14 May 2023 at 23:12:40 GMT+2', '23:12:40'],
    ['Sun May 14 21:15:00 2023', '21:15:00'],
    ['Sun May 14 2023 21:15:00 GMT+0100 (British Summer Time)', '21:15:00'],
    ['1:56 pm on 14 May, 2023', '13:56'],
    ['45060.75', '18:00'],
  ])('%s is at %s', (text, time) => {
    expect(whenOf(text)).toBe(`2023-05-14T${time}`);
  });

  it.each([
    ['8:30', '08:30'],
    ['02:00:00 PM', '14:00:00'],
    ['0.5', '12:00'],
    ['1899-12-30 07:15', '07:15'],
  ])('takes the time %s from another column', (cell, time) => {
    expect(whenOf('2023-05-14', cell)).toBe(`2023-05-14T${time}`);
  });

  it('keeps a month or a year as no more than that', () => {
    expect(['March 2020', 'Mar 2020', '2020-03', '1998'].map((text) => whenOf(text))).toEqual([
      '2020-03',
      '2020-03',
      '2020-03',
      '1998',
    ]);
  });

  it.each(['', '0', 'soon', '2023-02-30', '0000-00-00', '31/31/2023', 'May 14', '12.50'])(
    '“%s” is no date',
    (text) => {
      expect(whenOf(text)).toBeNull();
    },
  );
});

describe('day and month order', () => {
  const orderOf = (texts: string[], isChronological = false) =>
    findOrder(
      texts.map((text) => parseDate(text)!),
      isChronological,
    );

  it('is proved by one number above 12, or by a weekday', () => {
    expect(orderOf(['01/02/2023', '02/13/2023'])).toBe('month-first');
    expect(orderOf(['Wednesday 01/02/2023'])).toBe('day-first');
    expect(orderOf(['Monday 01/02/2023'])).toBe('month-first');
  });

  it('is proved by running forward only in a chat', () => {
    const dates = ['10/01/2023', '02/02/2023', '01/03/2023'];
    expect(orderOf(dates, true)).toBe('day-first');
    expect(orderOf(dates)).toEqual([
      { written: '10/01/2023', dayFirst: '2023-01-10', monthFirst: '2023-10-01' },
      { written: '01/03/2023', dayFirst: '2023-03-01', monthFirst: '2023-01-03' },
    ]);
  });

  it('is asked when the file contradicts itself, and not when it makes no difference', () => {
    expect(orderOf(['13/01/2023', '01/14/2023', '01/02/2023'])).toHaveLength(1);
    expect(orderOf(['01/01/2023', '02/02/2023'])).toBe('day-first');
  });
});

describe('an instant', () => {
  it('takes the offset that was in force then', () => {
    expect(wallClockAt(instantOf('2021-03-28T00:30:00Z'), 'Europe/London')).toBe('2021-03-28T00:30:00');
    expect(wallClockAt(instantOf('2021-03-28T01:30:00Z'), 'Europe/London')).toBe('2021-03-28T02:30:00');
    expect(wallClockAt(instantOf('2021-03-28T01:30:00Z'), 'GMT-03:30')).toBe('2021-03-27T22:00:00');
  });

  it('is absent when it is zero or no real moment', () => {
    expect(
      [0, '1970-01-01T00:00:00.000Z', '2021-02-30T10:00:00Z', Number.MAX_VALUE, null].map((value) =>
        instantOf(value),
      ),
    ).toEqual(Array(5).fill(null));
  });
});

it.each([
  ['v/2024-03-05 Tuesday.md', '2024-03-05', ''],
  ['v/Tuesday, March 5th 2024.md', '2024-03-05', ''],
  ['v/Lisbon 2024-03-05.md', '2024-03-05', 'Lisbon'],
  ['v/2024-03-05-a-long-walk.md', '2024-03-05', 'a-long-walk'],
  ['v/2024-03-05 1430.md', '2024-03-05T14:30', ''],
  ['v/202403051430 Idea.md', '2024-03-05T14:30', 'Idea'],
  ['v/2024/03/05.md', '2024-03-05', ''],
  ['v/2024/03-March/05 Tue.md', '2024-03-05', ''],
  ['v/2024/March 5.md', '2024-03-05', ''],
  ['v/2024-03/05.md', '2024-03-05', ''],
  ['v/2024-03-05/index.md', '2024-03-05', ''],
  ['2025-01-15/Recipes.md', null, 'Recipes'],
  ['v/Top 10 of 2024.md', null, 'Top 10 of 2024'],
])('the path %s gives %s', (path, when, title) => {
  const found = dateInPath(path);
  expect([found.date && wallClockOf(found.date), found.title]).toEqual([when, title]);
});
