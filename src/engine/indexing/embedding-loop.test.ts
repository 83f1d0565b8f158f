import { delay } from 'es-toolkit';
import { afterEach, expect, it, vi } from 'vitest';
import type { Encoder } from '../../diary/encoding.ts';
import { createMemory } from '../../diary/memory.ts';
import { fakeEncoder } from '../../search/testing/fake-encoder.ts';
import { dumpDatabases } from '../../store/testing/dump.ts';
import { failWrites, newBrowser, newBrowserForEachTest, openVault } from '../../store/testing/vaults.ts';
import type { Vault } from '../../store/types.ts';
import type { IndexingStatus } from '../host/events.ts';
import { ChangeFollower } from './change-follower.ts';
import { EmbeddingLoop, notePurgeOwed } from './embedding-loop.ts';

const PATIENCE = { timeout: 60_000 };
const DAYS = ['2020-01-01', '2022-01-01', '2021-01-01'];
const stops: (() => Promise<void>)[] = [];

newBrowserForEachTest();
afterEach(async () => {
  for (const stop of stops.splice(0)) await stop();
});

async function diaryOfThree() {
  const vault = openVault();
  const memories = ['quince', 'damson', 'medlar'].map((fruit, at) =>
    createMemory({ text: `Picked ${fruit}.`, when: DAYS[at] }),
  );
  await (await vault.stores()).diary.add(memories);
  return { vault, memories };
}

async function openTab(vault: Vault, mayWrite = true) {
  const follower = new ChangeFollower(await vault.stores(), { mayWrite: async () => mayWrite });
  async function find(text: string) {
    await follower.catchUp();
    const index = await follower.index();
    const { hits } = await index.search({ text, now: '2024', hemisphere: 'north', limit: 1 }, null);
    return hits[0]?.memory.text;
  }
  return { follower, find };
}

async function startIndexing(vault: Vault, encoder: Encoder | null, languages: any = { isOn: false }) {
  const { follower, find } = await openTab(vault);
  const state = { status: null as IndexingStatus | null };
  const loop = new EmbeddingLoop({
    follower,
    device: vault.device,
    encoders: {
      ready: () => [encoder, languages.phase === 'ready' && languages.encoder].filter(Boolean),
      status: (pack) =>
        pack === 'text'
          ? { isOn: true, phase: encoder ? 'ready' : 'failed', problem: 'No memory.' }
          : languages,
      isRemoved: async () => languages.isRemoved,
    },
    isPaused: async () => false,
    onStatus: (status) => (state.status = status),
    onStored() {},
  });
  const stop = () => (loop.stop(), follower.close());
  stops.push(stop);
  const reach = (expected: Partial<IndexingStatus>) =>
    vi.waitFor(() => expect(state.status).toMatchObject(expected), PATIENCE);
  return { follower, loop, state, find, stop, reach };
}

/** Each request waits until the test lets it go. */
function heldEncoder() {
  const encoder = fakeEncoder({ batchSize: 1 });
  const held = [];
  const encodePassages = async (texts) => {
    await new Promise((finish, fail) => held.push({ finish, fail }));
    return encoder.encodePassages(texts);
  };
  const untilHeld = (count) => vi.waitFor(() => expect(held).toHaveLength(count), PATIENCE);
  return { ...encoder, lanes: 2, encodePassages, held, untilHeld };
}

it('keeps a request in each lane, and is done only when the slowest is', async () => {
  const encoder = heldEncoder();
  const { reach, state } = await startIndexing((await diaryOfThree()).vault, encoder);
  await encoder.untilHeld(2);
  encoder.held[1].finish();
  await encoder.untilHeld(3);
  encoder.held[2].finish();
  await reach({ done: 2 });
  expect(state.status.phase).toBe('embedding');
  encoder.held[0].finish();
  await reach({ phase: 'done', done: 3 });
  expect(encoder.embedded).toHaveLength(3);
});

it('keeps the work of one lane when another fails, and does that passage again', async () => {
  const encoder = heldEncoder();
  const { reach, loop } = await startIndexing((await diaryOfThree()).vault, encoder);
  await encoder.untilHeld(2);
  encoder.held[0].fail(new Error('Broken.'));
  await delay(0);
  encoder.held[1].finish();
  await reach({ phase: 'failed', problem: 'Broken.', done: 1 });
  loop.wake();
  await encoder.untilHeld(4);
  for (const { finish } of encoder.held) finish();
  await reach({ phase: 'done', done: 3 });
  expect(new Set(encoder.embedded).size).toBe(encoder.embedded.length);
});

it('embeds newest first, and after a restart only what is new', async () => {
  const { vault } = await diaryOfThree();
  const encoder = fakeEncoder({ batchSize: 1 });
  const first = await startIndexing(vault, encoder);
  await first.reach({ phase: 'done', done: 3 });
  await first.stop();
  await (await vault.stores()).diary.save(createMemory({ text: 'Picked sloes.', when: '2019' }));
  await (await startIndexing(vault, encoder)).reach({ phase: 'done', done: 4 });
  expect(encoder.embedded.map((text) => /Picked (\w+)/.exec(text)?.[1])).toEqual([
    'damson',
    'medlar',
    'quince',
    'sloes',
  ]);
});

it('embeds for Other languages too, and deletes its vectors only once the user has switched it off', async () => {
  const { vault } = await diaryOfThree();
  const [english, other] = [fakeEncoder(), { ...fakeEncoder({ modelId: 'other' }), pack: 'languages' }];
  const languages = { isOn: true, phase: 'loading', encoder: other, isRemoved: false };
  const tab = await startIndexing(vault, english, languages);
  const after = (change: object, expected: Partial<IndexingStatus>) => {
    Object.assign(languages, change);
    tab.loop.wake();
    return tab.reach(expected);
  };
  const rowCount = async () => (await (await vault.stores()).index.keys('rows')).length;
  await tab.reach({ phase: 'waiting-for-model', done: 3, total: 6 });
  await after({ phase: 'failed' }, { phase: 'done', total: 3 });
  await after({ phase: 'ready' }, { phase: 'done', done: 6 });
  await after({ isOn: false, phase: 'idle' }, { phase: 'done', total: 3 });
  expect(await rowCount()).toBe(6);
  await after({ isRemoved: true }, {});
  await vi.waitFor(async () => expect(await rowCount()).toBe(3), PATIENCE);
  expect([english.embedded.length, other.embedded.length]).toEqual([3, 3]);
});

it('makes an entry findable while the encoder is still busy with another', async () => {
  const { vault } = await diaryOfThree();
  const encodePassages = vi.fn(() => new Promise<never>(() => {}));
  const tab = await startIndexing(vault, { ...fakeEncoder(), encodePassages });
  await vi.waitFor(() => expect(encodePassages).toHaveBeenCalled(), PATIENCE);
  await (await vault.stores()).diary.save(createMemory({ text: 'Picked sloes.' }));
  tab.follower.noteChange();
  expect(await tab.find('sloes')).toBe('Picked sloes.');
});

it('says why it has stopped when there is no model, and still finds words', async () => {
  const tab = await startIndexing((await diaryOfThree()).vault, null);
  await tab.reach({ phase: 'no-model', problem: 'No memory.', done: 0, total: 3 });
  expect(await tab.find('medlar')).toBe('Picked medlar.');
});

it('reports a full disk, and stores the index once there is room', async () => {
  const { vault } = await diaryOfThree();
  const full = failWrites('QuotaExceededError', (table) => table === 'blocks');
  const tab = await startIndexing(vault, fakeEncoder());
  await tab.reach({ phase: 'failed' });
  full.mockRestore();
  tab.loop.wake();
  await tab.reach({ phase: 'done' });
  await tab.stop();

  const encoder = fakeEncoder();
  await (await startIndexing(vault, encoder)).reach({ phase: 'done', done: 3 });
  expect(encoder.embedded).toEqual([]);
});

it('finishes a purge that a crash cut short', async () => {
  const { vault, memories } = await diaryOfThree();
  const first = await startIndexing(vault, fakeEncoder());
  await first.reach({ phase: 'done' });
  await first.stop();
  await notePurgeOwed(vault.device);
  await (await vault.stores()).diary.purge([memories[1].id]);
  expect(JSON.stringify(await dumpDatabases('latin1'))).toContain('damson');

  await (await startIndexing(vault, fakeEncoder())).reach({ phase: 'done', total: 2 });
  expect(JSON.stringify(await dumpDatabases('latin1'))).not.toContain('damson');
});

it('writes nothing from a tab that is not the one indexing', async () => {
  const { vault } = await diaryOfThree();
  const tab = await openTab(vault, false);
  expect(await tab.find('quince')).toBe('Picked quince.');
  await tab.follower.close();
  expect(await (await vault.stores()).index.keys('blocks')).toEqual([]);
});

it('discards an index that belongs to another diary', async () => {
  const { vault } = await diaryOfThree();
  const first = await openTab(vault);
  await first.find('quince');
  await first.follower.close();
  const { index } = await vault.stores();
  const keys = await index.keys('blocks');
  const blocks = await index.read('blocks', keys);

  await newBrowser();
  const other = openVault();
  const stores = await other.stores();
  await stores.diary.save(createMemory({ text: 'Picked sloes.' }));
  await stores.index.write(keys.map((key, at) => ['blocks', key, blocks[at] ?? null]));
  const tab = await openTab(other);
  expect(await tab.find('sloes')).toBe('Picked sloes.');
  expect((await tab.follower.index()).progress().memories).toBe(1);
});
