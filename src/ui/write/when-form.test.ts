import { expect, it } from 'vitest';
import { changeForm, formOf, readForm } from './when-form.ts';

it.each(['1998', '1998-07', '1998-07-14', '1660-01-01T23:30', null])('gives %s back unchanged', (when) => {
  expect(readForm(formOf(when))).toEqual({ when });
});

it('keeps the month and year when less is known than before', () => {
  const form = formOf('1998-07-14T10:00');
  expect(readForm({ ...form, known: 'month' })).toEqual({ when: '1998-07' });
  expect(readForm({ ...form, known: 'year' })).toEqual({ when: '1998' });
});

it.each([
  { day: '' },
  { day: '2023-02-29' },
  { day: '0015-03-01' },
  { known: 'year' as const, year: '0015' },
  { known: 'month' as const, year: '0000' },
  { known: 'year' as const, year: '98' },
  { known: 'month' as const, year: 'last' },
])('says what is wrong with %o', (fields) => {
  expect(readForm({ ...formOf('2020-01-01'), ...fields })).toHaveProperty('problem');
});

it('keeps a date that was just typed when the fields are switched', () => {
  const typed = changeForm(formOf('2026-12-26'), { day: '2019-03-31' });
  expect(readForm({ ...typed, known: 'month' })).toEqual({ when: '2019-03' });
  expect(readForm(changeForm(typed, { year: '1998' }))).toEqual({ when: '1998-03-31' });
  expect(readForm(changeForm(typed, { month: '02' }))).toEqual({ when: '2019-02-01' });
});
