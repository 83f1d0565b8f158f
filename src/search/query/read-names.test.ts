import { describe, expect, it } from 'vitest';
import { testDiary } from '../testing/test-diary.ts';

const ANNAS = [
  { id: 'diary', text: 'Swam with Anna.' },
  { id: 'chat', kind: 'message' as const, author: 'Anna Plumber', text: 'The boiler is fixed.' },
  { id: 'rain', text: 'Rain.' },
];

describe('searching for names that are kept apart', () => {
  it('finds everyone who has a first name, and names only one for the full name', async () => {
    const diary = await testDiary(ANNAS);
    expect((await diary.ids('Anna')).sort()).toEqual(['chat', 'diary']);
    expect((await diary.search('anna')).reading.people.sort()).toEqual(['Anna', 'Anna Plumber']);
    expect((await diary.search('Anna Plumber')).reading.people).toEqual(['Anna Plumber']);
  });

  it('finds two places by the name that they share', async () => {
    const diary = await testDiary(
      ['Vienna', 'Madrid'].map((id) => ({ id, place: { name: `Café Central, ${id}` } })),
    );
    const { reading } = await diary.search('cafe central');
    expect(reading.places.sort()).toEqual(['Café Central, Madrid', 'Café Central, Vienna']);
    expect((await diary.ids('Café Central, Madrid'))[0]).toBe('Madrid');
  });

  it('adds no longer name to a title that stands alone', async () => {
    const diary = await testDiary([{ text: 'Saw the Queen go by.', place: { name: 'Queen Square' } }]);
    const { reading } = await diary.search('waved at the Queen');
    expect(reading).toMatchObject({ text: 'waved at the Queen', named: [{ label: 'Queen' }] });
  });

  it('follows a person filter through a merge', async () => {
    const diary = await testDiary([{ id: 'a', text: 'Swam with Bill.' }]);
    diary.index.setKnowledge({
      facts: [],
      nameEdits: [{ kind: 'person', name: 'Bill', renamedTo: 'William' }],
    });
    expect(await diary.ids('swam', null, { filters: { person: 'Bill' } })).toEqual(['a']);
  });
});
