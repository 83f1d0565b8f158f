import 'fake-indexeddb/auto';
import { afterEach, describe, expect, it } from 'vitest';
import type { Filters } from '../../../diary/catalogue.ts';
import type { NameEdit } from '../../../diary/facts.ts';
import { createMemory, type Memory } from '../../../diary/memory.ts';
import { noteAt } from '../../../diary/testing/notes.ts';
import { testDiary } from '../../../search/testing/test-diary.ts';
import { createVault } from '../../../store/vault.ts';
import type { EngineContext } from '../../host/context.ts';
import { readSettings } from '../settings/settings.ts';
import { createTeachApi } from '../teach/api.ts';
import { loadKnowledge } from '../teach/load-knowledge.ts';
import { createBrowseApi } from './api.ts';

const vault = createVault();
afterEach(() => vault.erase());

/** The real store and index, joined without the worker's locks. */
async function browsing(...fields: Partial<Memory>[]) {
  const { diary } = await vault.stores();
  const memories = fields.map((each) => createMemory(each));
  await diary.add(memories);
  const { index } = await testDiary(memories);
  const open = {
    diary,
    settings: () => readSettings(diary),
    async index() {
      index.setKnowledge(await loadKnowledge(diary));
      return index;
    },
  };
  const context = { open: async () => open, announce() {} } as unknown as EngineContext;
  const api = createBrowseApi(context);
  return {
    api,
    teach: createTeachApi(context),
    ids: (filters: Filters) => api.cardIds({ filters }, 0, 10),
    diary,
    people: async () => (await api.facets()).people.map(({ name, count }) => `${name} ${count}`),
    pageOf: async (name: string) => api.namePage('person', await api.nameId('person', name)),
  };
}

const edit = (name: string, renamedTo: string | null): NameEdit => ({ kind: 'person', name, renamedTo });
const FRIENDS = [
  { id: 'a', when: '2020-06-10', people: ['Bill'] },
  { id: 'b', when: '2021-06-10', people: ['William'] },
  { id: 'c', when: '2022-06-10', people: ['William', 'Ann'] },
];

describe('names', () => {
  it('merges, leads the old address to the new name, and undoes it', async () => {
    const { api, people, pageOf } = await browsing(...FRIENDS);
    const undoing = await api.editName(edit('Bill', 'William'));
    expect(await people()).toEqual(['William 3', 'Ann 1']);
    expect(await pageOf('Bill')).toMatchObject({
      name: 'William',
      formerNames: ['Bill'],
      first: { id: 'a' },
    });

    await api.applyNameChange(undoing);
    expect(await people()).toEqual(['William 2', 'Ann 1', 'Bill 1']);
  });

  it('keeps a filter alive through a merge and its undoing', async () => {
    const { api, ids } = await browsing(...FRIENDS);
    const undoing = await api.editName(edit('Bill', 'William'));
    expect(await ids({ person: 'Bill' })).toEqual(['c', 'b', 'a']);
    expect(await api.currentFilters({ person: 'Bill' })).toEqual({ person: 'William' });
    await api.applyNameChange(undoing);
    expect(await ids({ person: 'Bill' })).toEqual(['a']);
  });

  it('renames back to a merged name, and undoes only that', async () => {
    const { api, people } = await browsing(...FRIENDS);
    await api.editName(edit('Bill', 'William'));
    const undoing = await api.editName(edit('William', 'Bill'));
    expect(await people()).toEqual(['Bill 3', 'Ann 1']);
    await api.applyNameChange(undoing);
    expect(await people()).toEqual(['William 3', 'Ann 1']);
  });

  it('changes only the accents or the case of a name, and back', async () => {
    const { api, people, pageOf } = await browsing({ people: ['zoe'] });
    await api.editName(edit('zoe', 'Zoë'));
    expect(await people()).toEqual(['Zoë 1']);
    await api.editName(edit('Zoë', 'Zoe B'));
    expect(await people()).toEqual(['Zoe B 1']);
    expect((await pageOf('zoe'))?.name).toBe('Zoe B');
  });

  it('has no page for what is not a name, until that is taken back', async () => {
    const { api, pageOf } = await browsing(...FRIENDS);
    await api.editName(edit('Ann', null));
    expect(await pageOf('Ann')).toBeNull();
    await expect(api.editName(edit('Ann', 'Anne'))).rejects.toThrow('has just been changed');
    await api.forgetNameEdit(edit('Ann', null));
    expect((await pageOf('Ann'))?.count).toBe(1);
  });

  it('gives ids that differ by kind and from one diary to the next', async () => {
    const { api } = await browsing();
    const ids = [await api.nameId('person', 'Paris'), await api.nameId('place', 'Paris')];
    await vault.erase();
    ids.push(await (await browsing()).api.nameId('person', 'Paris'));
    expect(new Set(ids).size).toBe(3);
    expect(ids.join('')).toMatch(/^[0-9a-f]{72}$/);
  });
});

describe('a first name and a full name', () => {
  const ANNAS = [
    { id: 'swim', when: '2020-06-10', text: 'Swam with Anna.' },
    { id: 'chat', when: '2021-06-10', kind: 'message' as const, author: 'Anna Berg', text: 'On my way' },
  ];
  const JOIN = { kind: 'alias', phrase: 'Anna', means: 'Anna Berg' } as const;

  it('are joined only by an approval, which can be undone', async () => {
    const { teach, people } = await browsing(...ANNAS);
    expect(await people()).toEqual(['Anna 1', 'Anna Berg 1']);
    const proposals = await teach.proposals(5);
    expect(proposals?.shown).toMatchObject([{ fact: JOIN, citations: [{ quote: 'Swam with Anna.' }] }]);
    const id = await teach.approve({ fact: JOIN, origin: 'proposal', citations: [] });
    expect(await people()).toEqual(['Anna Berg 2']);
    await teach.unapprove(id);
    expect(await people()).toEqual(['Anna 1', 'Anna Berg 1']);
    expect(await teach.proposals(5)).toEqual(proposals);
  });

  it('are kept out together, under a new name too, until the join is rejected', async () => {
    const { api, teach } = await browsing(...ANNAS);
    const shown = async () => (await api.onThisDay('2025-06-10', 10)).shown.map(({ card }) => card.id);
    await api.keepOut({ people: ['Anna Berg'] });
    await api.editName(edit('Anna Berg', 'Annie'));
    expect(await shown()).toEqual([]);
    await teach.reject({ ...JOIN, means: 'Annie' });
    expect(await shown()).toEqual(['swim']);
  });
});

describe('places', () => {
  const at = (name: string, latitude: number, longitude: number) => ({
    place: { name, latitude, longitude },
  });

  it('gives two cafés of one name a pin each, and their cities too', async () => {
    const { api } = await browsing(
      at('Café Central, Vienna', 48, 16),
      at('Prater, Vienna', 49, 17),
      at('Café Central, Madrid, Spain', 40, -3),
    );
    const { places } = await api.facets();
    expect(Object.fromEntries(places.map(({ name, coordinates }) => [name, coordinates]))).toEqual({
      'Café Central, Vienna': [48, 16],
      'Café Central, Madrid': [40, -3],
      Prater: [49, 17],
      Vienna: [48.5, 16.5],
      Madrid: [40, -3],
      Spain: null,
    });
    expect((await api.namePage('place', await api.nameId('place', 'Café Central, Madrid')))?.count).toBe(1);
  });

  it('does not pass an entry’s coordinates to a place that it only mentions', async () => {
    const { api } = await browsing({ ...at('Home', 53, -1), text: 'Wish I were in Lisbon.' });
    await api.editName({ kind: 'place', name: 'Home', renamedTo: null });
    expect((await api.facets()).places).toMatchObject([{ name: 'Lisbon', coordinates: null }]);
  });
});

describe('On this day', () => {
  it('keeps a person out through a rename and through taking it back', async () => {
    const { api } = await browsing(...FRIENDS);
    const shown = async () => (await api.onThisDay('2025-06-10', 10)).shown.map(({ card }) => card.id);
    await api.keepOut({ people: ['Bill'] });
    await api.editName(edit('Bill', 'Billy'));
    expect(await shown()).toEqual(['c', 'b']);

    await api.editName(edit('Ann', 'Anne'));
    await api.keepOut({ people: ['Anne'] });
    await api.forgetNameEdit(edit('Ann', 'Anne'));
    expect(await shown()).toEqual(['b']);
  });
});

describe('lists', () => {
  it("loads a few messages for a chat's card, and all of them around one", async () => {
    const chat = [1, 2, 3, 4, 5].map((n) => ({
      id: `m${n}`,
      kind: 'message' as const,
      when: '2021-01-02',
      sequence: n,
    }));
    const { api } = await browsing(...chat, { id: 'eve', kind: 'message', when: '2021-01-01' });
    const [card] = await api.recent(1);
    expect(card?.ids).toHaveLength(5);
    expect(card?.memories.map(({ id }) => id)).toEqual(['m1', 'm2', 'm3']);
    const around = await api.around('m4');
    expect(around).toMatchObject({ before: { id: 'eve' }, after: null, sameDay: [] });
    expect(around.chat.map(({ id }) => id)).toEqual(card?.ids);
  });
});

describe('tags', () => {
  const TAGGED = [
    { id: 'a', when: '2021', tags: ['Travel'] },
    { id: 'b', when: '2020', tags: ['travel', 'Travel/Spain'] },
    { id: 'c', when: '2019', tags: ['Travel/Spain', 'travelling'] },
  ];

  it('lists and filters them whatever their case, with those nested in them', async () => {
    const { api, ids } = await browsing(...TAGGED);
    const listed = (await api.facets()).tags.map(({ name, count }) => `${name} ${count}`);
    expect(listed).toEqual(['Travel 3', 'Travel/Spain 2', 'travelling 1']);
    expect(await ids({ tag: 'travel' })).toEqual(['a', 'b', 'c']);
  });

  it('adds no second spelling, and says which spellings it removed', async () => {
    const { api } = await browsing(...TAGGED);
    expect(await api.addTag(['a', 'b'], 'TRAVEL')).toEqual([]);
    expect(Object.fromEntries(await api.removeTag(['a', 'b', 'c'], 'TRAVEL'))).toEqual({
      Travel: ['a'],
      travel: ['b'],
    });
  });

  it('undoes a tag only where it was new', async () => {
    const { api, diary } = await browsing({ id: 'had', tags: ['sea'] }, { id: 'new', tags: ['walk'] });
    const tags = async () => (await diary.get(['had', 'new'])).map((memory) => memory.tags);
    const changed = await api.addTag(['had', 'new'], ' #sea ');
    expect(await tags()).toEqual([['sea'], ['walk', 'sea']]);
    await api.removeTag(changed, '#sea');
    expect(await tags()).toEqual([['sea'], ['walk']]);
    await expect(api.addTag(['new'], '#')).rejects.toThrow('cannot be empty');
  });
});

describe('files in lists', () => {
  const file = (id: string, mediaType = 'image/png') => ({ id, name: id, mediaType, size: 1 });
  const chat = { kind: 'message', journal: 'Family' } as const;
  const DAYS: Partial<Memory>[] = [
    { id: 'short', when: '2022-06-12', text: 'Rain.' },
    {
      id: 'trip',
      when: '2022-06-10',
      starred: true,
      attachments: [file('a'), file('pdf', 'application/pdf'), file('b'), file('c')],
    },
    ...[1, 2, 3, 4].map((hour) => ({ ...chat, when: `2022-05-01T0${hour}:00`, text: 'Hi' })),
    { ...chat, id: 'late', when: '2022-05-01T09:00', attachments: [file('voice', 'audio/ogg'), file('d')] },
    { id: 'undated', attachments: [file('e')] },
  ];

  it('pages through the photos of a scope, across entries and months', async () => {
    const { api } = await browsing(...DAYS);
    expect(await api.photoMonths({})).toEqual([
      { month: '2022-06', count: 3 },
      { month: '2022-05', count: 1 },
      { month: null, count: 1 },
    ]);
    const between = async (start: number, end: number, filters: Filters = {}) =>
      (await api.photos({ filters }, start, end)).map((photo) => `${photo.memoryId} ${photo.file?.id}`);
    expect(await between(1, 4)).toEqual(['trip b', 'trip c', 'late d']);
    expect(await between(0, 2)).toEqual(['trip a', 'trip b']);
    expect(await between(2, 9, { starred: true })).toEqual(['trip c']);
  });

  it('knows each card’s size and files, even those of a message that it does not show', async () => {
    const { api } = await browsing(...DAYS);
    expect([...(await api.outline({})).widths]).toEqual([10, 200, 200, 200]);
    expect((await api.cards({}, 0, 4)).map(({ otherFiles }) => otherFiles)).toEqual([
      [],
      ['file'],
      ['audio'],
      [],
    ]);
  });
});

it('places an undated note by its file’s date, which dates no one, and counts folders with those in them', async () => {
  const { api, ids } = await browsing(
    { id: 'later', when: '2024-04-01' },
    { id: 'note', people: ['Ana'], note: noteAt('Vault/Work/a.md', { fileDay: '2024-03-09' }) },
    { id: 'daily', when: '2020-01-01', note: noteAt('Vault/2020-01-01.md', { fileDay: '2025-01-01' }) },
  );
  expect(await ids({})).toEqual(['later', 'note', 'daily']);
  expect(await ids({ folder: 'Vault/Work' })).toEqual(['note']);
  expect(await api.around('note')).toMatchObject({ before: null, after: null });
  expect(await api.facets()).toMatchObject({
    people: [{ name: 'Ana', first: null, last: null }],
    folders: [
      { name: 'Vault', count: 2 },
      { name: 'Vault/Work', count: 1 },
    ],
  });
});
