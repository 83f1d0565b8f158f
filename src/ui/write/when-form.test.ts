import { expect, it } from 'vitest';
import { formOf, readForm } from './when-form.ts';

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
  { known: 'year' as const, year: '98' },
  { known: 'month' as const, year: 'last' },
])('says what is wrong with %o', (fields) => {
  expect(readForm({ ...formOf('2020-01-01'), ...fields })).toHaveProperty('problem');
});
