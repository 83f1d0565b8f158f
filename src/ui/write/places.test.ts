import { expect, it } from 'vitest';
import { placeAt, renamePlace, settlePlace } from './places.ts';

const leeds = { name: 'Leeds', latitude: 53.8, longitude: -1.55 };
const known = [
  { name: 'Home', coordinates: null },
  { name: 'Leeds', coordinates: [53.8, -1.55] as const },
  { name: 'Headingley', coordinates: [53.82, -1.58] as const },
];

it('keeps coordinates while a name is added to, and drops them when it is replaced', () => {
  expect(renamePlace(leeds, 'Leeds station')).toEqual({ ...leeds, name: 'Leeds station' });
  expect(renamePlace({ ...leeds, name: '' }, 'H')).toEqual({ ...leeds, name: 'H' });
  expect(renamePlace(leeds, 'P')).toEqual({ name: 'P' });
  expect(renamePlace(leeds, '')).toBeNull();
});

it('gives a known place its coordinates, unless the entry has its own', () => {
  expect(settlePlace({ name: 'Le' }, 'Leeds', known)).toEqual(leeds);
  expect(settlePlace({ name: '', latitude: 1, longitude: 2 }, 'Leeds', known)).toMatchObject({ latitude: 1 });
  expect(settlePlace(null, 'Home', known)).toEqual({ name: 'Home' });
});

it('names coordinates after the nearest known place, if one is near', () => {
  expect(placeAt([53.821, -1.579], known).name).toBe('Headingley');
  expect(placeAt([51.5, -0.12], known)).toEqual({ name: '', latitude: 51.5, longitude: -0.12 });
});
