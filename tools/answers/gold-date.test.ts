import { expect, it } from 'vitest';
import { dayRangeOf, dayText } from '../../src/diary/when.ts';
import { goldDays, isRight } from './gold-date.ts';

it.each([
  ['7 May, 2023.', '2023-05-07 2023-05-07'],
  ['The Friday before 14September, 2022', '2022-09-09 2022-09-09'],
  ['The week before 9 June 2023', '2023-06-02 2023-06-08'],
  ['first week of May 2023', '2023-05-01 2023-05-07'],
  ['In 2013', '2013-01-01 2013-12-31'],
  ['four months', null],
])('reads %s', (answer, days) => {
  const gold = goldDays(answer);
  expect(gold && `${dayText(gold.from)} ${dayText(gold.to)}`).toBe(days);
});

it('does not let a vague answer pass for a precise one', () => {
  expect(isRight(dayRangeOf('2023-05-07'), dayRangeOf('2023-05'))).toBe(true);
  expect(isRight(dayRangeOf('2023-05'), dayRangeOf('2023-05-07'))).toBe(false);
  expect(isRight(dayRangeOf('2023-05-08'), dayRangeOf('2023-05-07'))).toBe(false);
});
