import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { createMemory } from '../../diary/memory.ts';
import { newBrowser, newBrowserForEachTest } from '../../store/testing/vaults.ts';
import { removeAttachment, trashIfEmptied, type Undo } from './steps.ts';
import { fileNamed, namesOf, type OpenEditor, openDiary } from './testing/editor.ts';

newBrowserForEachTest();

const ID = 'entry';

/** What the writer believes of their one entry. */
const newModel = () => ({
  text: '',
  files: [] as string[],
  isStarred: false,
  isTrashed: false,
  isEditing: true,
  /** Every text that was left with Done or a reload. */
  finished: [] as string[],
  /** The files whose removal can still be undone, the latest last. */
  removed: [] as string[],
  fileCount: 0,
});

type Model = ReturnType<typeof newModel>;
type App = Awaited<ReturnType<typeof openDiary>> & { editor: OpenEditor; undos: Undo[] };

const isBlank = ({ text, files }: Model) => text.trim() === '' && files.length === 0;

function command(
  name: string,
  check: (model: Model) => boolean,
  run: (model: Model, app: App) => unknown,
): fc.AsyncCommand<Model, App> {
  return {
    check,
    toString: () => name,
    async run(model, app) {
      await run(model, app);
      if (!model.isEditing || app.editor.status() === 'saved') await expectStored(model, app);
    },
  };
}

async function expectStored(model: Model, { diary }: App) {
  const { memory, trashedAt } = (await diary.find(ID))!;
  expect([memory.text, namesOf(memory).sort(), memory.starred, trashedAt !== null]).toEqual([
    model.text,
    model.files.toSorted(),
    model.isStarred,
    model.isTrashed,
  ]);
  expect((await diary.count()) + (await diary.listTrash()).length).toBe(1);
  const texts = [memory, ...(await diary.versions(ID))].map(({ text }) => text);
  expect(texts).toEqual(expect.arrayContaining(model.finished));
}

function close(model: Model, editor: OpenEditor) {
  editor.close();
  model.isEditing = false;
  if (model.text.trim() !== '') model.finished.push(model.text);
}

async function edit(model: Model, app: App) {
  if (model.isEditing) return;
  app.editor = app.openEditor((await app.diary.get(ID))!);
  model.isEditing = true;
}

const isLive = (model: Model) => !model.isTrashed;
const isEditing = (model: Model) => model.isEditing;

const type = fc
  .tuple(
    fc.constantFrom(0, 0, 2, 6, 99),
    fc.constantFrom('', ' 4471', ' then 902.', ' We walked to the end of the wall.'),
    fc.boolean(),
  )
  .map(([backspaces, keys, doesPause]) =>
    command(`type(${backspaces}, "${keys}", ${doesPause})`, isLive, async (model, app) => {
      await edit(model, app);
      model.text = model.text.slice(0, Math.max(0, model.text.length - backspaces)) + keys;
      app.editor.session.edit({ text: model.text });
      if (doesPause) await app.editor.session.save();
    }),
  );

const done = command('done', isEditing, async (model, app) => {
  await app.editor.session.keep();
  close(model, app.editor);
  await trashIfEmptied(app.editor.session, app.editor.initial);
  model.isTrashed = isBlank(model);
});

// It may come from another tab, in the middle of an edit.
const star = command('star', isLive, async (model, { diary }) => {
  model.isStarred = !model.isStarred;
  await diary.setStarred([ID], model.isStarred);
});

const attach = command('attach', isLive, async (model, app) => {
  await edit(model, app);
  const name = `photo-${model.fileCount++}`;
  model.files.push(name);
  app.editor.session.attach([fileNamed(name)]);
});

const remove = command(
  'remove',
  (model) => isLive(model) && model.files.length > 0,
  async (model, app) => {
    await edit(model, app);
    await app.editor.session.flush();
    const { id, name } = app.editor.session.state.get().memory.attachments[0]!;
    app.undos.push(removeAttachment(app.editor.session, id));
    model.files = model.files.filter((other) => other !== name);
    model.removed.push(name);
  },
);

const undo = command(
  'undo',
  ({ removed }) => removed.length > 0,
  async (model, app) => {
    if (isBlank(model)) model.isTrashed = false;
    model.files.push(model.removed.pop()!);
    await app.undos.pop()!();
  },
);

const deleteOrRestore = command(
  'delete or restore',
  (model) => !model.isEditing,
  async (model, { diary }) => {
    await (model.isTrashed ? diary.restore([ID]) : diary.trash([ID]));
    model.isTrashed = !model.isTrashed;
  },
);

// Unless it says Saved, the browser asks first and the writer waits. Nothing else is stored on the way out.
const reload = command('reload', isEditing, async (model, app) => {
  if (app.editor.status() !== 'saved') await app.editor.session.flush();
  close(model, app.editor);
  model.removed = [];
  Object.assign(app, await openDiary(), { undos: [] });
  await edit(model, app);
});

it('loses no finished text and makes no duplicate, whatever the writer does', async () => {
  // The saves come only where a command makes them.
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'], now: new Date('2024-03-01T10:00:00Z') });
  const steps = [done, done, star, attach, remove, undo, deleteOrRestore, reload].map((step) =>
    fc.constant(step),
  );
  const property = fc.asyncProperty(
    fc.commands([type, type, type, ...steps], { maxCommands: 40, size: 'max' }),
    async (commands) => {
      await newBrowser();
      const opened = await openDiary();
      const model = { ...newModel(), text: 'The code for the key safe, in case I forget it, is' };
      const app = { ...opened, editor: opened.openEditor(createMemory({ id: ID })), undos: [] };
      app.editor.session.edit({ text: model.text });
      await app.editor.session.save();
      try {
        await fc.asyncModelRun(() => ({ model, real: app }), commands);
        if (model.isEditing) await done.run(model, app);
      } finally {
        app.editor.close();
      }
    },
  );
  await fc.assert(property, { seed: 4471, numRuns: 60 });
});
