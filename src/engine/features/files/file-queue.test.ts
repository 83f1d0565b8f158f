import { afterEach, expect, it, vi } from 'vitest';
import { DiaryError } from '../../../base/errors.ts';
import { unreadText } from '../../../diary/file-text.ts';
import { createMemory } from '../../../diary/memory.ts';
import { dumpDatabases } from '../../../store/testing/dump.ts';
import { newBrowserForEachTest, openVault, PASSPHRASE, RECOVERY_KEY } from '../../../store/testing/vaults.ts';
import { FileQueue } from './file-queue.ts';

const queues = [];
afterEach(() => {
  for (const queue of queues.splice(0)) queue.stop();
});
newBrowserForEachTest();

const eventually = (check) => vi.waitFor(check, { timeout: 10_000 });

/** A diary with one file for each text, and a reader that takes a word for a page. */
async function setUp(...contents: string[]) {
  const vault = openVault();
  const { diary } = await vault.stores();
  const attachments = await Promise.all(
    contents.map((text) =>
      diary.attachments.put(new Blob([text]), { name: 'a.txt', mediaType: 'text/plain' }),
    ),
  );
  const { memory } = await diary.save(createMemory({ attachments }));
  const world = {
    isPaused: false,
    isIndexing: false,
    read: [],
    statuses: [],
    onWord: (_word): unknown => null,
  };
  const reader = {
    name: 'pdf',
    accepts: () => true,
    async *read({ content, soFar }) {
      const words = new TextDecoder().decode(await content.read(0, content.size)).split(' ');
      for (let page = soFar.reached + 1; page <= words.length; page++) {
        world.read.push(words[page - 1]);
        await world.onWord(words[page - 1]);
        yield { parts: [{ page, text: words[page - 1] }], reached: page, extent: words.length };
      }
    },
  };
  const pack = { isOn: false, phase: 'idle', isStored: true };
  const models = { pack: () => ({ status: () => pack, current: () => null }) };
  const readers = [reader];
  function start() {
    for (const queue of queues) queue.stop();
    world.statuses = [];
    queues.push(
      new FileQueue(
        {
          diary,
          models,
          isPaused: async () => world.isPaused,
          isIndexing: () => world.isIndexing,
          onStatus: (status) => world.statuses.push(status),
        },
        readers,
      ),
    );
  }
  async function run() {
    start();
    await eventually(() => expect(world.statuses.at(-1)).toBeNull());
  }
  const textOf = async (at = 0) => (await diary.fileTexts.of([attachments[at].id]))[0];
  return { vault, diary, memory, attachments, world, pack, readers, start, run, textOf };
}

it('reads each file once, and has its entry indexed again without changing it', async () => {
  const { diary, memory, world, run, textOf } = await setUp('one two');
  const { cursor } = await diary.changesSince(null, 10);
  await run();
  expect(world.statuses).toContainEqual({ done: 0.5, total: 1, problem: null });
  expect(await textOf()).toMatchObject({ state: 'done', parts: [{ text: 'one' }, { text: 'two', page: 2 }] });
  expect((await diary.changesSince(cursor, 10)).changed).toEqual([memory]);
  await run();
  expect(world.read).toEqual(['one', 'two']);
});

it('goes on from the middle of a file after a pause and a restart, and keeps a correction', async () => {
  const { diary, attachments, world, start, run, textOf } = await setUp('one two three');
  world.onWord = (word) => (world.isPaused = word === 'two');
  start();
  await eventually(async () => expect(await textOf()).toMatchObject({ state: 'partial', reached: 2 }));
  world.isPaused = false;
  world.onWord = () =>
    diary.fileTexts.update(attachments[0].id, 'pdf', (text) => ({
      ...text,
      parts: text.parts.with(0, { text: 'one', correction: 'won' }),
    }));
  await run();
  expect(world.read).toEqual(['one', 'two', 'three']);
  expect((await textOf()).parts).toMatchObject([{ correction: 'won' }, { text: 'two' }, { text: 'three' }]);
});

it('reads with a pack only while it is on, and lets a quicker reader in midway', async () => {
  const { diary, world, pack, readers, run } = await setUp('one two three');
  const [reader] = readers.splice(0);
  const isShort = ({ size }) => size < 5;
  readers.push(
    { ...reader, accepts: isShort },
    { ...reader, name: 'speech', pack: 'speech', accepts: (file) => !isShort(file) },
  );
  await run();
  expect(world.read).toEqual([]);

  pack.isOn = true;
  world.onWord = async (word) => {
    if (word !== 'one') return;
    const file = await diary.attachments.put(new Blob(['new']), { name: 'b.txt', mediaType: 'text/plain' });
    await diary.save(createMemory({ attachments: [file] }));
    vi.setSystemTime(Date.now() + 60_000);
    queues.at(-1).wake();
  };
  await run();
  expect(world.read).toEqual(['one', 'new', 'two', 'three']);
});

it('waits for indexing', async () => {
  const { world, start } = await setUp('one');
  world.isIndexing = true;
  start();
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect(world.read).toEqual([]);
  world.isIndexing = false;
  await eventually(() => expect(world.read).toEqual(['one']));
});

it('notes a fault on the file, keeps the pages before it, and goes on to the next', async () => {
  const { world, run, textOf } = await setUp('one bad', 'a longer file');
  world.onWord = (word) => word === 'bad' && Promise.reject(new DiaryError('bad-input', 'It is torn.'));
  await run();
  expect(await textOf(0)).toMatchObject({ state: 'failed', note: 'It is torn.', parts: [{ text: 'one' }] });
  expect(await textOf(1)).toMatchObject({ state: 'done' });
});

it('does not blame a file for a full disk', async () => {
  const { world, start, textOf } = await setUp('one');
  world.onWord = () => Promise.reject(new DiaryError('storage-full', 'No room.'));
  start();
  await eventually(() => expect(world.statuses.at(-1)).toMatchObject({ problem: 'No room.' }));
  expect(await textOf()).toMatchObject({ state: 'partial', note: null, attempts: 0 });
});

it('gives up a file that keeps ending the tab', async () => {
  const { diary, attachments, world, run, textOf } = await setUp('one');
  const [{ id }] = attachments;
  await diary.fileTexts.update(id, 'pdf', () => ({ ...unreadText(id, 'pdf'), attempts: 4 }));
  await run();
  expect(world.read).toEqual([]);
  expect(await textOf()).toMatchObject({ state: 'failed', note: expect.stringContaining('cut short') });
});

it('stores nothing for a file that is deleted while it is read', async () => {
  const { diary, memory, world, run, textOf } = await setUp('marmalade');
  world.onWord = () => diary.purge([memory.id]);
  await run();
  expect(await textOf()).toBeUndefined();
});

it('keeps the text under the lock, and deletes it with its file', async () => {
  const { vault, diary, memory, run, textOf } = await setUp('marmalade');
  await run();
  await vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
  expect(await dumpDatabases('latin1')).not.toContain('marmalade');
  expect((await textOf()).parts).toMatchObject([{ text: 'marmalade' }]);
  await diary.purge([memory.id]);
  expect(await textOf()).toBeUndefined();
});

it('reads any range of a stored file, across its pieces', async () => {
  const { diary } = await setUp();
  const bytes = new Uint8Array(2 ** 22 + 10).map((_, at) => at % 251);
  const { id } = await diary.attachments.put(new Blob([bytes]), { name: 'a', mediaType: 'a/b' });
  const content = await diary.attachments.open(id);
  expect(await content.read(2 ** 22 - 3, 2 ** 23)).toEqual(bytes.slice(2 ** 22 - 3));
  expect(await content.read(5, 8)).toEqual(bytes.slice(5, 8));
});
