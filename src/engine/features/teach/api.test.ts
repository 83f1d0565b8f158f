import { delay } from 'es-toolkit';
import 'fake-indexeddb/auto';
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { Fact } from '../../../diary/facts.ts';
import { createMemory, type Memory } from '../../../diary/memory.ts';
import { testDiary } from '../../../search/testing/test-diary.ts';
import { createVault } from '../../../store/vault.ts';
import type { EngineContext, OpenDiary, Question } from '../../host/context.ts';
import { readSettings, writeSettings } from '../settings/settings.ts';
import { createTeachApi } from './api.ts';
import { forgetMemories } from './forget.ts';
import { prepareTeachWhenIdle } from './idle.ts';
import { loadKnowledge } from './load-knowledge.ts';

const vault = createVault();
afterEach(() => vault.erase());

const LONG_AGO = '2020-01-01T00:00:00.000Z';
const BROTHER: Fact = { kind: 'relation', phrase: 'my brother', means: 'Tom' };
const BOSS: Fact = { kind: 'relation', phrase: 'my boss', means: 'Marta' };

/** The real store and index, joined without the worker's locks. */
async function teaching() {
  const { diary } = await vault.stores();
  const memories = [
    { id: 'tom', when: '2021-03-01', text: 'Went fishing with Tom.' },
    { id: 'boss', when: '2021-04-01', text: 'Slow day. Lunch with my boss Marta.' },
    { id: 'rain', when: '2021-05-01', text: 'Rain.' },
    { id: 'undated', when: null, text: 'A dream about stairs.' },
  ].map((fields) => createMemory({ ...fields, editedAt: LONG_AGO }));
  await diary.add(memories);
  const indexed = await testDiary(memories);
  async function index() {
    indexed.index.setKnowledge(await loadKnowledge(diary));
    return indexed.index;
  }
  const search = async ({ text, ...options }: Question) =>
    (await index()) && indexed.search(text, null, options);
  const opened = { diary, index, search, settings: () => readSettings(diary) };
  const api = createTeachApi({ open: async () => opened, announce() {} } as unknown as EngineContext);
  const proposals = async () => (await api.proposals(20))?.shown ?? [];
  async function searchFor(query: string) {
    const { reading, confident, hits } = await search({ text: query });
    const shown = hits.map(({ memory }) => memory.id);
    return api.noteSearch({ query, isNarrowed: false, reading, confident, shown, cited: [] });
  }
  return {
    api,
    searchFor,
    opened: opened as unknown as OpenDiary,
    diary,
    search,
    write: async (id: string, fields: Partial<Memory>) => {
      const [stored] = await diary.get([id]);
      await indexed.save((await diary.save({ ...(stored ?? createMemory({ id })), ...fields })).memory);
    },
    proposals,
    approveProposal: async () => {
      const [proposal] = await proposals();
      return api.approve({ ...proposal!, origin: 'proposal' });
    },
    reviews: async () => (await api.facts()).map(({ review }) => review?.cause ?? null),
  };
}

describe('a long diary', () => {
  const RAIN = Array.from({ length: 600 }, (_, at) => createMemory({ id: `rain-${at}`, text: 'Rain.' }));

  it('is not waited for, and once read is not read again', async () => {
    const { api, diary, proposals, write } = await teaching();
    await diary.add(RAIN);
    await api.approve({ fact: BROTHER, origin: 'typed', citations: [] });
    expect(await api.proposals(3)).toBeNull();
    expect(await api.nextInquiry()).toBe('reading');
    expect(await api.facts()).toMatchObject([{ fact: BROTHER }]);

    await api.prepare();
    await write('new', { text: 'Tea with my sister Josie.' });
    await diary.trash(['boss']);
    expect(await proposals()).toMatchObject([{ fact: { phrase: 'my sister', means: 'Josie' } }]);
  });

  it('is read when nothing else is happening, and not while someone searches', async () => {
    const { api, diary, opened } = await teaching();
    await diary.add(RAIN);
    opened.indexingStatus = () => ({ phase: 'done', done: 0, total: 0, secondsLeft: null, problem: null });
    opened.searchedAt = Date.now;
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const stop = prepareTeachWhenIdle(opened, () => () => {});
    vi.runOnlyPendingTimers();
    vi.useRealTimers();
    // A survey is given only once idle work has read all but the last few entries.
    await delay(1000);
    expect(await api.proposals(3)).toBeNull();
    opened.searchedAt = () => 0;
    await vi.waitUntil(() => api.proposals(3), { timeout: 60_000 });
    expect((await api.proposals(3))?.shown).toMatchObject([{ fact: BOSS }]);
    stop();
  });
});

describe('governing facts', () => {
  it('counts a proposal only once it is approved', async () => {
    const { api, proposals, search, approveProposal } = await teaching();
    expect(await proposals()).toMatchObject([{ fact: BOSS }]);
    expect((await search({ text: 'my boss' })).reading.people).toEqual([]);
    await approveProposal();
    expect((await search({ text: 'my boss' })).reading.people).toEqual(['Marta']);
    expect(await proposals()).toEqual([]);
    expect(await api.facts()).toMatchObject([
      { origin: 'proposal', citations: [{ quote: 'Lunch with my boss Marta.' }] },
    ]);
  });

  it('finds the first name for a fact that gives a full one, until the two are said to differ', async () => {
    const { api, search, write } = await teaching();
    await write('chat', { kind: 'message', author: 'Tom Berg', text: 'On my way' });
    await api.approve({ fact: { ...BROTHER, means: 'Tom Berg' }, origin: 'typed', citations: [] });
    const found = async () =>
      (await search({ text: 'my brother' })).hits.map(({ memory }) => memory.id).sort();
    expect(await found()).toEqual(['chat', 'tom']);
    await api.reject({ kind: 'alias', phrase: 'Tom', means: 'Tom Berg' });
    expect(await found()).toEqual(['chat']);
  });

  it('keeps a proposal rejected when more entries suggest it', async () => {
    const { api, proposals, write } = await teaching();
    await api.reject(BOSS);
    await write('again', { text: 'Tea with my boss Marta.' });
    expect(await proposals()).toEqual([]);
    await api.reconsider(BOSS);
    expect(await proposals()).toHaveLength(1);
  });

  it('does not propose again what was withdrawn', async () => {
    const { api, proposals, approveProposal } = await teaching();
    await api.withdraw(await approveProposal());
    expect([await api.facts(), await proposals()]).toEqual([[], []]);
  });

  it('lets only one of two contradictory facts in, even at the same moment', async () => {
    const { api } = await teaching();
    const facts = [BROTHER, { ...BROTHER, means: 'Sam' }];
    const outcomes = await Promise.allSettled(
      facts.map((fact) => api.approve({ fact, origin: 'typed', citations: [] })),
    );
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  });

  it('refuses records from a newer release', async () => {
    const { api, diary } = await teaching();
    await diary.collection('facts').put('x', { version: 2, value: {} as never });
    await expect(api.facts()).rejects.toMatchObject({ code: 'newer-format' });
  });
});

describe('review', () => {
  it('is not troubled by an edit elsewhere in the source, but is by one to its sentence', async () => {
    const { api, write, approveProposal, reviews } = await teaching();
    const id = await approveProposal();
    await write('boss', { text: 'A very slow day indeed. Lunch with my boss Marta.' });
    expect(await reviews()).toEqual([null]);
    await write('boss', { text: 'Lunch with Marta.' });
    expect(await reviews()).toEqual(['source-changed']);
    await api.keep(id);
    expect(await reviews()).toEqual([null]);
  });

  it('follows the source into the trash and out again', async () => {
    const { diary, approveProposal, reviews } = await teaching();
    await approveProposal();
    await diary.trash(['boss']);
    expect(await reviews()).toEqual(['source-deleted']);
    await diary.restore(['boss']);
    expect(await reviews()).toEqual([null]);
  });

  it.each(['Met my new boss Greta.', 'Met my old boss Marta.'])('comes after “%s”', async (text) => {
    const { api, write, approveProposal } = await teaching();
    await approveProposal();
    await write('newer', { text, editedAt: '2999-01-01T00:00:00.000Z' });
    expect(await api.facts()).toMatchObject([
      { review: { cause: 'contradicted', citations: [{ quote: text }] } },
    ]);
  });

  it('doubts a period in a place once newer entries carry the stay on, but not for a visit', async () => {
    const { api, write, reviews } = await teaching();
    const writeIn = (name, when) => write(when, { when, text: `A day in ${name}.`, place: { name } });
    await writeIn('Leeds', '2022-06-20');
    const fact: Fact = { kind: 'period', phrase: 'when I lived in Leeds', from: '2021', to: '2022-06' };
    const id = await api.approve({ fact, origin: 'typed', citations: [] });
    await new Promise((resolve) => setTimeout(resolve, 2));
    await writeIn('Leeds', '2022-06-25');
    await writeIn('York', '2022-07-10');
    await writeIn('York', '2022-07-20');
    await writeIn('Leeds', '2022-08-01');
    expect(await reviews()).toEqual([null]);

    for (const when of ['2022-08-10', '2022-08-20', '2022-08-30']) await writeIn('Leeds', when);
    const [{ review }] = await api.facts();
    expect(review.cause).toBe('contradicted');
    expect(review.citations.map(({ when }) => when)).toEqual(['2022-08-01', '2022-08-10', '2022-08-20']);
    await api.keep(id);
    expect(await reviews()).toEqual([null]);
  });
});

describe('questions and tests', () => {
  it('asks about a failed search, shows what the answer would change, and then moves on', async () => {
    const { searchFor, api } = await teaching();
    await searchFor('my brother');
    await api.saveTest({ query: 'my brother', memoryId: 'tom', dismissed: [] });
    expect(await api.nextInquiry()).toMatchObject({
      kind: 'search',
      gap: { phrase: 'my brother', kind: 'relation' },
    });
    expect(await api.runTests()).toMatchObject([{ succeeds: false }]);

    expect((await api.effectOf(BROTHER, null)).movedTests).toMatchObject([
      { before: { rank: null }, after: { rank: 1 } },
    ]);
    expect(await api.facts()).toEqual([]);

    await api.approve({ fact: BROTHER, origin: 'question', citations: [] });
    expect(await api.runTests()).toMatchObject([{ succeeds: true }]);
    const next = await api.nextInquiry();
    expect(next).toMatchObject({ kind: 'undated', citation: { memoryId: 'undated' } });
    await api.skip(next!.subject);
    expect(await api.nextInquiry()).toBeNull();
  });

  it('dates an undated entry, but not with nonsense', async () => {
    const { api, diary } = await teaching();
    await expect(api.dateEntry('undated', 'soon')).rejects.toThrow('“soon” is not a date');
    await api.dateEntry('undated', '2019-04');
    expect(await diary.get(['undated'])).toMatchObject([{ when: '2019-04' }]);
  });
});

describe('the log', () => {
  it('keeps nothing until it is turned on, and one line for a search being typed', async () => {
    const { searchFor, api, diary, approveProposal } = await teaching();
    await searchFor('rain');
    expect((await api.readLog(10)).total).toBe(0);

    await writeSettings(diary, { log: 'on' });
    await searchFor('fish');
    await searchFor('fishing');
    await approveProposal();
    const { events } = JSON.parse(await (await api.exportLog()).text());
    expect(events).toHaveLength(2);
    expect(events).toContainEqual(
      expect.objectContaining({ type: 'search', query: 'fishing', shown: ['tom'] }),
    );
    expect(events).toContainEqual(expect.objectContaining({ type: 'approved', fact: BOSS }));

    await api.clearLog();
    expect((await api.readLog(10)).total).toBe(0);
  });

  it('keeps a failed search when the same one is tried again after an approval', async () => {
    const { searchFor, api, diary } = await teaching();
    await writeSettings(diary, { log: 'on' });
    await searchFor('my brother');
    await api.approve({ fact: BROTHER, origin: 'typed', citations: [] });
    await searchFor('my brother');
    const records = (await api.readLog(10)).lines.map(({ record }) => record);
    expect(records).toContainEqual(expect.objectContaining({ type: 'search', shown: [] }));
    expect(records).toContainEqual(expect.objectContaining({ type: 'search', shown: ['tom'] }));
  });

  it('loses every trace of an entry that is deleted for good', async () => {
    const { searchFor, api, diary, approveProposal, reviews } = await teaching();
    await approveProposal();
    await writeSettings(diary, { log: 'on' });
    await searchFor('lunch');
    await api.saveTest({ query: 'lunch', memoryId: 'boss', dismissed: [] });
    await forgetMemories(diary, ['boss']);
    expect([(await api.readLog(10)).total, await api.runTests(), await reviews()]).toEqual([
      0,
      [],
      ['source-deleted'],
    ]);
  });
});
