import { memoize } from 'es-toolkit';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { oneAtATime } from '../../../base/locks.ts';
import { createMemory } from '../../../diary/memory.ts';
import { failWrites, newBrowserForEachTest } from '../../../store/testing/vaults.ts';
import { saveUnsaved } from '../../bridge/unsaved.ts';
import { openDiary } from '../testing/editor.ts';
import type { Microphone } from './microphone.ts';

newBrowserForEachTest();

/** Web Locks for one tab, which Node 20 lacks. */
const turnsOf = memoize((_name: string) => oneAtATime());
const request = (name: string, ...rest: any[]) => turnsOf(name)(async () => rest.at(-1)());
vi.stubGlobal('navigator', { locks: { request } });

/** Like a browser's, it hands over its last slice a moment after it is stopped. */
function fakeMicrophone() {
  let say = (_words: string) => {};
  let end = () => {};
  const stop = vi.fn(() => void setTimeout(end));
  const record: Microphone['record'] = (onSlice) =>
    new Promise((resolve) => {
      say = (words) => onSlice(new Blob([words]));
      end = () => {
        end = () => {};
        say('.');
        resolve();
      };
    });
  const microphone = { mediaType: 'audio/mp4', extension: 'm4a', record, stop } as unknown as Microphone;
  return { microphone, stop, say: (words: string) => say(words) };
}

async function recording() {
  const { store, diary, openEditor } = await openDiary();
  const editor = openEditor(createMemory({ id: 'own', when: '2021-03-04', journal: 'Walks' }));
  onTestFinished(editor.close);
  const { microphone, stop, say } = fakeMicrophone();
  editor.session.record(microphone);
  say('one');
  await editor.session.retry();
  async function sounds() {
    const files = (await diary.get('own'))?.attachments ?? [];
    return Promise.all(
      files.map(async (file) => [await (await diary.readAttachment(file)).text(), file.size]),
    );
  }
  const rescueAll = async () => Promise.all((await diary.unfinishedRecordings()).map(diary.rescueRecording));
  return { ...editor, store, diary, stop, say, sounds, rescueAll };
}

describe('a recording', () => {
  it('is pending while it runs, and a lock ends it and waits for its last sound', async () => {
    const { session, status, say, stop, sounds, diary } = await recording();
    session.edit({ text: 'Typed meanwhile.' });
    await session.retry();
    expect([status(), await sounds(), stop.mock.calls]).toEqual(['recording', [], []]);
    say(' two');
    await saveUnsaved();
    expect(stop).toHaveBeenCalled();
    expect([status(), await sounds(), await diary.unfinishedRecordings()]).toEqual([
      'saved',
      [['one two.', 8]],
      [],
    ]);
  });

  it('keeps sound that could not be stored, and stores it in order later', async () => {
    const { session, status, say, sounds } = await recording();
    failWrites('QuotaExceededError', (table) => table === 'pieces');
    say(' two');
    say(' three');
    await expect(saveUnsaved()).rejects.toThrow();
    expect(status()).toBe('failed');
    vi.restoreAllMocks();
    await session.retry();
    expect([status(), await sounds()]).toEqual(['saved', [['one two three.', 14]]]);
  });

  it('can be cut short at what is stored', async () => {
    const { session, status, sounds } = await recording();
    failWrites('QuotaExceededError', (table) => table === 'pieces');
    await expect(session.flush()).rejects.toThrow();
    await session.cutRecordingShort();
    expect([status(), await sounds()]).toEqual(['saved', [['one', 3]]]);
  });

  it('stores nothing twice when an answer is lost, and grows past one piece', async () => {
    const { session, store, diary, say, sounds } = await recording();
    const { extendRecording } = diary;
    vi.spyOn(diary, 'extendRecording').mockImplementationOnce(async (...args) => {
      await extendRecording(...args);
      throw new Error('The worker died.');
    });
    const slices = ['a', 'b', 'c', 'd'].map((letter) => letter.repeat(70_000));
    for (const slice of slices) {
      say(slice);
      await session.retry();
    }
    await session.flush();
    expect(await sounds()).toEqual([[`one${slices.join('')}.`, 280_004]]);
    const content = await store.attachments.open(session.state.get().memory.attachments[0]!.id);
    expect(new TextDecoder().decode(await content.read(140_001, 140_005))).toBe('bbcc');
  });

  it('leaves no microphone on for a second recording or a closed editor', async () => {
    const { session, close, stop } = await recording();
    const [second, late] = [fakeMicrophone(), fakeMicrophone()];
    session.record(second.microphone);
    expect(stop).not.toHaveBeenCalled();
    close();
    session.record(late.microphone);
    for (const each of [stop, second.stop, late.stop]) expect(each).toHaveBeenCalled();
  });
});

describe('a recording whose editor has gone', () => {
  it('gets the entry that was never saved', async () => {
    const { close, diary, sounds, rescueAll } = await recording();
    close();
    expect([await rescueAll(), await sounds(), await rescueAll()]).toEqual([[true], [['one', 3]], []]);
    expect(await diary.get('own')).toMatchObject({ when: '2021-03-04', journal: 'Walks' });
  });

  it('joins the text that was saved, even in the trash', async () => {
    const { session, close, diary, sounds, rescueAll } = await recording();
    session.edit({ text: 'By the river.' });
    await session.save();
    close();
    await diary.trash(['own']);
    await rescueAll();
    expect([(await diary.get('own'))?.text, await sounds()]).toEqual(['By the river.', [['one', 3]]]);
  });

  it('is not added again if only its note was left behind', async () => {
    const { session, diary, sounds, rescueAll } = await recording();
    vi.spyOn(diary, 'finishRecording').mockRejectedValue(new Error('The worker died.'));
    await session.flush();
    expect([await rescueAll(), await sounds()]).toEqual([[false], [['one.', 4]]]);
  });
});
