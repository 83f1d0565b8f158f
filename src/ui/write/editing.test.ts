import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createMemory } from '../../diary/memory.ts';
import { failWrites, newBrowserForEachTest } from '../../store/testing/vaults.ts';
import { saveUnsaved } from '../bridge/unsaved.ts';
import { goBackTo, removeAttachment, trashIfEmptied } from './steps.ts';
import { fileNamed, namesOf, openDiary } from './testing/editor.ts';
import { splitNames } from './typed-fields.ts';

newBrowserForEachTest();

/** An editor on a saved entry with one photo. */
async function editing() {
  const { store, diary, openEditor } = await openDiary();
  const editor = openEditor(createMemory({ id: 'own' }));
  onTestFinished(editor.close);
  editor.session.edit({ text: 'The harbour.' });
  editor.session.attach([fileNamed('boat.jpg')]);
  await editor.session.flush();
  const stored = async () => (await diary.find('own'))!.memory;
  return { ...editor, store, diary, stored, photoId: (await stored()).attachments[0]!.id };
}

describe('what is pending', () => {
  it('includes files being stored, which a lock waits for', async () => {
    const { session, status, stored } = await editing();
    session.attach([fileNamed('a.jpg'), fileNamed('b.jpg')]);
    expect(status()).toBe('saving');
    await saveUnsaved();
    expect([status(), namesOf(await stored())]).toEqual(['saved', ['boat.jpg', 'a.jpg', 'b.jpg']]);
  });

  it('includes a file that failed, until it is stored or left out', async () => {
    const { session, status, stored } = await editing();
    const [kept, dropped] = [fileNamed('kept.jpg'), fileNamed('dropped.jpg')];
    failWrites('QuotaExceededError', (table) => table === 'pieces');
    session.attach([kept, dropped]);
    session.edit({ text: 'Saved all the same.' });
    await expect(saveUnsaved()).rejects.toThrow();
    expect([status(), (await stored()).text]).toEqual(['failed', 'Saved all the same.']);
    vi.restoreAllMocks();
    session.leaveOut(dropped);
    await saveUnsaved();
    expect([status(), namesOf(await stored())]).toEqual(['saved', ['boat.jpg', 'kept.jpg']]);
  });

  it('includes half-typed fields, of which only the latest state is kept', async () => {
    const { session, status, stored } = await editing();
    session.edit({}, { people: 'An' });
    expect(status()).toBe('saving');
    await session.flush();
    session.edit({}, { people: 'Anna, Ben', tags: '#car #milestone', journal: 'Trips ' });
    await session.flush();
    expect(await stored()).toMatchObject({
      people: ['Anna', 'Ben'],
      tags: ['car', 'milestone'],
      journal: 'Trips',
    });
  });

  it('includes an entry deleted for good elsewhere, which only the writer brings back', async () => {
    const { session, store, status, stored } = await editing();
    await store.purge(['own']);
    await expect(saveUnsaved()).rejects.toThrow('deleted for good');
    expect([status(), await store.count()]).toEqual(['failed', 0]);
    await session.keep();
    expect([status(), await stored()]).toMatchObject(['saved', { text: 'The harbour.', attachments: [] }]);
  });
});

describe('a change made elsewhere', () => {
  it('is taken up by an editor with none of its own, and joined with one that does not clash', async () => {
    const { session, store, stored } = await editing();
    await store.update(['own'], (memory) => ({ ...memory, text: 'Theirs.' }));
    await session.catchUp();
    expect(session.state.get().memory.text).toBe('Theirs.');
    session.edit({ text: 'Mine.', tags: ['sea'] });
    await store.update(['own'], (memory) => ({ ...memory, starred: true, tags: ['rain'] }));
    await session.flush();
    expect(await stored()).toMatchObject({ text: 'Mine.', starred: true, tags: ['sea', 'rain'] });
    expect([await store.count(), session.state.get().memory]).toEqual([1, await stored()]);
  });

  it('is kept beside an edit of the same text', async () => {
    const { session, store, stored } = await editing();
    session.edit({ text: 'Mine.' });
    await store.update(['own'], (memory) => ({ ...memory, text: 'Theirs.' }));
    await session.flush();
    expect([await store.count(), (await stored()).text, session.state.get().copyOf]).toEqual([
      2,
      'Theirs.',
      'own',
    ]);
  });
});

describe('undo after the editor has closed', () => {
  it('keeps a later star, and leaves a deleted entry in the trash', async () => {
    const { session, close, diary, stored, photoId } = await editing();
    const undo = removeAttachment(session, photoId);
    await session.flush();
    close();
    await diary.setStarred(['own'], true);
    await diary.trash(['own']);
    await undo();
    expect([await diary.count(), (await stored()).starred, namesOf(await stored())]).toEqual([
      0,
      true,
      ['boat.jpg'],
    ]);
  });

  it('leaves text that was written since, and says so', async () => {
    const { session, close, store, stored } = await editing();
    const undo = await goBackTo(session, { ...(await stored()), text: 'Long ago.' });
    await session.flush();
    close();
    await store.update(['own'], (memory) => ({ ...memory, text: 'Written since.' }));
    expect([await undo(), (await stored()).text]).toEqual([{ hasClash: true }, 'Written since.']);
  });

  it('takes an entry out of the trash that went there for being emptied', async () => {
    const { session, initial, close, diary, photoId } = await editing();
    session.edit({ text: '' });
    const undo = removeAttachment(session, photoId);
    await session.flush();
    close();
    expect([await trashIfEmptied(session, initial), await diary.count()]).toEqual([true, 0]);
    await undo();
    expect(await diary.count()).toBe(1);
  });
});

it('erases a removed photo from the versions and the disk, beyond undo', async () => {
  const { session, diary, photoId } = await editing();
  await expect(diary.eraseAttachment('own', photoId)).rejects.toThrow('still has');
  const undo = removeAttachment(session, photoId);
  await session.flush();
  expect((await diary.versions('own')).flatMap(namesOf)).toEqual(['boat.jpg']);
  await diary.eraseAttachment('own', photoId);
  expect([(await diary.versions('own')).flatMap(namesOf), await diary.hasAttachment(photoId)]).toEqual([
    [],
    false,
  ]);
  await expect(undo()).rejects.toThrow('has been erased');
});

it.each([
  ['Mary Ann; @Ben, ', ['Mary Ann', 'Ben']],
  ['#road trip #C# ,#todo/home', ['road trip', 'C#', 'todo/home']],
  ['太郎、花子', ['太郎', '花子']],
])('reads the names in “%s”', (typed, names) => {
  expect(splitNames(typed)).toEqual(names);
});
