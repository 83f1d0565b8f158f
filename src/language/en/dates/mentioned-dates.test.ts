import { expect, it } from 'vitest';
import { dayText } from '../../../diary/when.ts';
import { mentionedDates } from './mentioned-dates.ts';

const datesIn = (text: string, when: string | null = '2023-05-08T13:00') =>
  mentionedDates(text, when).map(
    ({ start, end, from, to }) => `${text.slice(start, end)}: ${dayText(from)} ${dayText(to)}`,
  );

it.each([
  ['I went yesterday.', 'yesterday: 2023-05-07 2023-05-07'],
  ['Last Friday was grim.', 'Last Friday: 2023-05-05 2023-05-05'],
  ['We camped last weekend.', 'last weekend: 2023-05-06 2023-05-07'],
  ['Saw her on Thursday.', 'on Thursday: 2023-05-04 2023-05-04'],
  ['We will see her on Thursday.', 'on Thursday: 2023-05-11 2023-05-11'],
  ['Moving next month!', 'next month: 2023-06-01 2023-06-30'],
  ['We met in 2017, in the rain.', 'in 2017: 2017-01-01 2017-12-31'],
  ['It broke in November.', 'in November: 2022-11-01 2022-11-30'],
  ['Born on 3 June 1988.', '3 June 1988: 1988-06-03 1988-06-03'],
])('reads %s, written on Monday 8 May 2023', (text, mention) => {
  expect(datesIn(text)).toEqual([mention]);
});

it.each([
  'Our last night in Rome.',
  'Those 2 may be late.',
  'Tea in April’s garden.',
  'Paid in 2000.50 instalments.',
])('finds no date in %s', (text) => expect(datesIn(text)).toEqual([]));

it('counts from nothing in an undated entry, but still reads a year', () => {
  expect(datesIn('Yesterday I thought of May 1999.', null)).toEqual(['May 1999: 1999-05-01 1999-05-31']);
});
