import { withKeptOut } from '../../../catalogue/kept-out.ts';
import { type Mentions, mentionsOf } from '../../../catalogue/mentions.ts';
import { type NameChange, planEdit } from '../../../catalogue/name-edits.ts';
import type { NameEdit, NameKind } from '../../../diary/facts.ts';
import { nameKey } from '../../../language/words.ts';
import { defineApi, type EngineContext } from '../../host/context.ts';
import { facetsIn, nameStateOf, openCatalogue } from './catalogue-views.ts';
import { findNameById, nameIdOf } from './name-ids.ts';
import { changeKeptOut } from './on-this-day.ts';

export interface NamePage extends Mentions {
  name: string;
  /** The names that were renamed to it or merged into it. */
  formerNames: string[];
  coordinates: readonly [number, number] | null;
}

async function namePage(context: EngineContext, kind: NameKind, id: string): Promise<NamePage | null> {
  const { names, edits, rename } = await nameStateOf(await context.open(), kind);
  const { diary, catalogue } = await openCatalogue(context);
  const editedNames = edits.map((edit) => edit.name);
  const keyNow = (written: string): string => nameKey(rename(kind, written) ?? '');
  const asked = await findNameById(diary, kind, id, [...editedNames, ...names]);
  const key = asked === null ? null : keyNow(asked);
  const name = names.find((current) => nameKey(current) === key);
  if (name === undefined) return null;
  const place =
    kind === 'place' ? (await facetsIn(catalogue)).places.find((each) => each.name === name) : undefined;
  return {
    ...mentionsOf(catalogue, kind, name),
    name,
    formerNames: editedNames.filter((former) => keyNow(former) === key),
    coordinates: place?.coordinates ?? null,
  };
}

/** Each change returns the change that undoes it. */
export const createNamesApi = defineApi((context) => {
  async function applyNameChange({ remove, put }: NameChange): Promise<NameChange> {
    const { diary } = await context.open();
    const idOf = (edit: NameEdit): Promise<string> => nameIdOf(diary, edit.kind, edit.name);
    await diary.inBulk(async (bulk) => {
      const edits = bulk.diary.collection('name-edits');
      // Removing first means that an interruption cannot leave two names pointing at each other.
      await edits.remove(await Promise.all(remove.map(idOf)));
      for (const edit of put) await edits.put(await idOf(edit), edit);
    });
    return { remove: put, put: remove };
  }

  return {
    applyNameChange,
    /** What stands for a name in an address. */
    nameId: async (kind: NameKind, name: string) => nameIdOf((await context.open()).diary, kind, name),
    /** The id of a former name leads to the present one. Null if no entry has the name. */
    namePage: (kind: NameKind, id: string): Promise<NamePage | null> => namePage(context, kind, id),
    nameEdits: async (kind: NameKind) => (await nameStateOf(await context.open(), kind)).edits,
    /** Renames, merges or marks as not a name. */
    editName: async (edit: NameEdit): Promise<NameChange> =>
      applyNameChange(planEdit(edit, await nameStateOf(await context.open(), edit.kind))),

    /** Takes back an earlier edit. */
    async forgetNameEdit(edit: NameEdit): Promise<NameChange> {
      const open = await context.open();
      const { rename } = await nameStateOf(open, edit.kind);
      const { people } = (await open.settings()).keptOut;
      const keptAs = people.filter((name) => rename('person', name) === rename('person', edit.name));
      // Someone kept out under a new name must not come back with the old one.
      if (edit.kind === 'person' && edit.renamedTo !== null && keptAs.length > 0) {
        await changeKeptOut(context, (current) => withKeptOut(current, { people: [edit.name] }));
      }
      return applyNameChange({ remove: [edit], put: [] });
    },
  };
});
