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
  editor.draft.edit({ text: 'The harbour.' });
  editor.draft.attach([fileNamed('boat.jpg')]);
  await editor.draft.flush();
  const stored = async () => (await diary.find('own'))!.memory;
  return { ...editor, store, diary, stored, photoId: (await stored()).attachments[0]!.id };
}

describe('what is pending', () => {
  it('includes files being stored, which a lock waits for', async () => {
    const { draft, status, stored } = await editing();
    draft.attach([fileNamed('a.jpg'), fileNamed('b.jpg')]);
    expect(status()).toBe('saving');
    await saveUnsaved();
    expect([status(), namesOf(await stored())]).toEqual(['saved', ['boat.jpg', 'a.jpg', 'b.jpg']]);
  });

  it('includes a file that failed, until it is stored or left out', async () => {
    const { draft, status, stored } = await editing();
    const [kept, dropped] = [fileNamed('kept.jpg'), fileNamed('dropped.jpg')];
    failWrites('QuotaExceededError', (table) => table === 'pieces');
    draft.attach([kept, dropped]);
    draft.edit({ text: 'Saved all the same.' });
    await expect(saveUnsaved()).rejects.toThrow();
    expect([status(), (await stored()).text]).toEqual(['failed', 'Saved all the same.']);
    vi.restoreAllMocks();
    draft.leaveOut(dropped);
    await saveUnsaved();
    expect([status(), namesOf(await stored())]).toEqual(['saved', ['boat.jpg', 'kept.jpg']]);
  });

  it('includes half-typed fields, of which only the latest state is kept', async () => {
    const { draft, status, stored } = await editing();
    draft.edit({}, { people: 'An' });
    expect(status()).toBe('saving');
    await draft.flush();
    draft.edit({}, { people: 'Anna, Ben', tags: '#car #milestone', journal: 'Trips ' });
    await draft.flush();
    expect(await stored()).toMatchObject({
      people: ['Anna', 'Ben'],
      tags: ['car', 'milestone'],
      journal: 'Trips',
    });
  });

  it('includes an entry deleted for good elsewhere, which only the writer brings back', async () => {
    const { draft, store, status, stored } = await editing();
    await store.purge(['own']);
    await expect(saveUnsaved()).rejects.toThrow('deleted for good');
    expect([status(), await store.count()]).toEqual(['failed', 0]);
    await draft.keep();
    expect([status(), await stored()]).toMatchObject(['saved', { text: 'The harbour.', attachments: [] }]);
  });
});

describe('a change made elsewhere', () => {
  it('is taken up by an editor with none of its own, and joined with one that does not clash', async () => {
    const { draft, store, stored } = await editing();
    await store.update(['own'], (memory) => ({ ...memory, text: 'Theirs.' }));
    await draft.catchUp();
    expect(draft.state.get().memory.text).toBe('Theirs.');
    draft.edit({ text: 'Mine.', tags: ['sea'] });
    await store.update(['own'], (memory) => ({ ...memory, starred: true, tags: ['rain'] }));
    await draft.flush();
    expect(await stored()).toMatchObject({ text: 'Mine.', starred: true, tags: ['sea', 'rain'] });
    expect([await store.count(), draft.state.get().memory]).toEqual([1, await stored()]);
  });

  it('is kept beside an edit of the same text', async () => {
    const { draft, store, stored } = await editing();
    draft.edit({ text: 'Mine.' });
    await store.update(['own'], (memory) => ({ ...memory, text: 'Theirs.' }));
    await draft.flush();
    expect([await store.count(), (await stored()).text, draft.state.get().copyOf]).toEqual([
      2,
      'Theirs.',
      'own',
    ]);
  });
});

describe('undo after the editor has closed', () => {
  it('keeps a later star, and leaves a deleted entry in the trash', async () => {
    const { draft, close, diary, stored, photoId } = await editing();
    const undo = removeAttachment(draft, photoId);
    await draft.flush();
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
    const { draft, close, store, stored } = await editing();
    const undo = await goBackTo(draft, { ...(await stored()), text: 'Long ago.' });
    await draft.flush();
    close();
    await store.update(['own'], (memory) => ({ ...memory, text: 'Written since.' }));
    expect([await undo(), (await stored()).text]).toEqual([{ hasClash: true }, 'Written since.']);
  });

  it('takes an entry out of the trash that went there for being emptied', async () => {
    const { draft, initial, close, diary, photoId } = await editing();
    draft.edit({ text: '' });
    const undo = removeAttachment(draft, photoId);
    await draft.flush();
    close();
    expect([await trashIfEmptied(draft, initial), await diary.count()]).toEqual([true, 0]);
    await undo();
    expect(await diary.count()).toBe(1);
  });
});

it('erases a removed photo from the versions and the disk, beyond undo', async () => {
  const { draft, diary, photoId } = await editing();
  await expect(diary.eraseAttachment('own', photoId)).rejects.toThrow('still has');
  const undo = removeAttachment(draft, photoId);
  await draft.flush();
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
