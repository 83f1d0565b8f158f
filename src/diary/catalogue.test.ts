import { expect, it } from 'vitest';
import { type CatalogueEntry, isKeptOut, isWithin, matchesFilters } from './catalogue.ts';

const entry: CatalogueEntry = {
  id: 'a',
  when: '2021-06-30T23:59',
  sequence: 0,
  journal: 'Travel',
  kind: 'entry',
  author: null,
  starred: false,
  people: ['Ann'],
  places: ['Whitby'],
  tags: ['sea'],
  photoCount: 0,
  otherFiles: [],
  textWidth: 0,
  coordinates: null,
};

it.each([
  ['2021-06-30T23:59', '2021-06', '2021-06', true],
  ['2021-07-01', '2021', '2021-06-30', false],
  ['2021', '2021-06-01', '2021-06-02', true],
  ['2020-12', '2021', undefined, false],
  [null, '2021', undefined, false],
  [null, undefined, undefined, true],
])('%s within %s to %s is %s', (when, from, to, expected) => {
  expect(isWithin(when, from, to)).toBe(expected);
});

it('needs every filter to hold', () => {
  const holding = { journal: 'Travel', person: 'Ann', place: 'Whitby', tag: 'sea', to: '2021' };
  expect(matchesFilters(entry, holding)).toBe(true);
  for (const failing of [{ journal: 'Work' }, { person: 'Anna' }, { starred: true }, { withPhotos: true }]) {
    expect(matchesFilters(entry, { ...holding, ...failing })).toBe(false);
  }
});

it('keeps an entry out by its id, a person or a period', () => {
  const none = { entries: [], people: [], periods: [] };
  expect(isKeptOut(entry, none)).toBe(false);
  expect(isKeptOut(entry, { ...none, entries: ['a'] })).toBe(true);
  expect(isKeptOut(entry, { ...none, people: ['Ann'] })).toBe(true);
  expect(isKeptOut(entry, { ...none, periods: [{ from: '2021-06', to: '2021-08' }] })).toBe(true);
});
