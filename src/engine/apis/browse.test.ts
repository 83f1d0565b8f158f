import 'fake-indexeddb/auto';
import { afterEach, describe, expect, it } from 'vitest';
import type { NameEdit } from '../../memory/facts.ts';
import { createMemory, type Memory } from '../../memory/memory.ts';
import { testDiary } from '../../search/testing/test-diary.ts';
import { createVault } from '../../store/vault.ts';
import type { EngineContext } from '../context.ts';
import { readSettings } from '../settings.ts';
import { loadKnowledge } from '../teach/knowledge.ts';
import { createBrowseApi } from './browse.ts';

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
  const api = createBrowseApi({ open: async () => open, announce() {} } as unknown as EngineContext);
  return {
    api,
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
    const { api } = await browsing(...chat, { id: 'eve', when: '2021-01-01' });
    const [card] = await api.recent(1);
    expect(card?.ids).toHaveLength(5);
    expect(card?.memories.map(({ id }) => id)).toEqual(['m1', 'm2', 'm3']);
    const around = await api.around('m4');
    expect(around).toMatchObject({ before: { id: 'eve' }, after: null, sameDay: [] });
    expect(around.chat.map(({ id }) => id)).toEqual(card?.ids);
  });
});

describe('tags', () => {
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
