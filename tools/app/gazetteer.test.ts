import { expect, it } from 'vitest';
import { facetsOf } from '../../src/catalogue/facets.ts';
import { readGazetteer } from '../../src/catalogue/gazetteer.ts';
import { entry } from '../../src/catalogue/testing/entries.ts';
import { keyOfPlace, townPinsOf } from '../../src/catalogue/town-pins.ts';
import type { CatalogueEntry } from '../../src/diary/catalogue.ts';
import { language } from '../../src/language/en/language.ts';
import { buildGazetteer } from './gazetteer.ts';

const text = await buildGazetteer();

function at(address: string, coordinates: CatalogueEntry['coordinates'] = null) {
  const places = address.split(', ');
  return entry(address, null, { places, within: places.slice(1), coordinates });
}

function pinsOf(entries: CatalogueEntry[]) {
  const { places } = facetsOf(entries, language);
  return townPinsOf(entries, places, readGazetteer(text, new Set(places.map(keyOfPlace))), language);
}

const HOMES = {
  nowhere: [],
  Leeds: Array(30).fill(at('Home', [53.8, -1.55])),
  Toronto: Array(30).fill(at('Home', [43.65, -79.38])),
};

it.each([
  ['nowhere', 'Lisbon', 'PT'],
  ['nowhere', 'Krakow', 'PL'],
  ['nowhere', 'New York', 'US'],
  ['nowhere', 'Frankfurt', 'DE'],
  ['nowhere', 'Saint Petersburg', 'RU'],
  ['nowhere', 'Springfield', null],
  ['nowhere', 'Cambridge', null],
  ['Leeds', 'Cambridge', 'GB'],
  ['Toronto', 'Cambridge', 'CA'],
  ['nowhere', 'Cambridge, New Zealand', 'NZ'],
  ['Leeds', 'Manchester', 'GB'],
  ['Leeds', 'Boston', null],
  ['Leeds', 'Brampton', null],
  ['Leeds', 'Davis', null],
  ['Toronto', 'London', null],
  ['Toronto', 'London, England', 'GB'],
  ['Leeds', 'Bath Spa Hotel', null],
  ['Leeds', 'Surrey', null],
  ['Leeds', 'Cornwall', null],
  ['Leeds', 'Bali', null],
  ['Leeds', 'Wales', null],
  ['Leeds', 'Church', null],
  ['Leeds', 'Kyoto, Leeds', null],
  ['Leeds', 'Otley, Leeds', 'GB'],
  ['nowhere', 'Paris, Texas', null],
] as const)('for someone in %s, %s is in %s', (home, address, country) => {
  const pin = pinsOf([...HOMES[home], at(address)]).find(({ name }) => address.startsWith(name));
  expect(pin?.country ?? null).toBe(country);
});

it('places a small town by the well-known ones beside it, and leaves real coordinates alone', () => {
  expect(pinsOf([at('Leeds'), at('Keswick'), at('Lisbon', [1, 2])])).toEqual([
    { name: 'Keswick', country: 'GB', coordinates: [54.6, -3.13] },
    { name: 'Leeds', country: 'GB', coordinates: [53.8, -1.55] },
  ]);
});

it('takes the country that a place was renamed with', () => {
  expect(pinsOf([entry('a', null, { places: ['Perth, Scotland'] })])).toMatchObject([{ country: 'GB' }]);
});

it('does not take a name met only on a trip for a city on another continent', () => {
  const named = (...places: string[]) =>
    pinsOf([...HOMES.Leeds, at('Lisbon'), entry('a', null, { places })]).map(({ name }) => name);
  expect(named('Lisbon', 'Belém')).toEqual(['Lisbon']);
  expect(named('Home', 'Belém')).toEqual(['Belém', 'Lisbon']);
});
