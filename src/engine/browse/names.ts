import { DiaryError } from '../../memory/errors.ts';
import type { NameEdit, NameKind } from '../../memory/facts.ts';
import { withKeptOut } from '../../search/browse/kept-out.ts';
import { type Mentions, mentionsOf } from '../../search/browse/mentions.ts';
import { currentName, planEdit } from '../../search/browse/name-edits.ts';
import type { Collection, DiaryStore } from '../../store/types.ts';
import type { EngineContext } from '../context.ts';
import { facetsIn, openCatalogue } from './catalogue-views.ts';
import { findNameById, nameIdOf } from './name-ids.ts';
import { changeKeptOut } from './on-this-day.ts';

export interface NamePage extends Mentions {
  name: string;
  /** The names that were renamed to it or merged into it. */
  formerNames: string[];
  coordinates: readonly [number, number] | null;
}

/** Edits to remove and edits to store. */
export interface NameChange {
  remove: NameEdit[];
  put: NameEdit[];
}

export interface NamesApi {
  /** What stands for a name in an address. */
  nameId(kind: NameKind, name: string): Promise<string>;
  /** The id of a former name leads to the present one. Null if no entry has the name. */
  namePage(kind: NameKind, id: string): Promise<NamePage | null>;
  nameEdits(kind: NameKind): Promise<NameEdit[]>;
  /** Renames, merges or marks as not a name. Returns the change that undoes it. */
  editName(edit: NameEdit): Promise<NameChange>;
  /** Takes back an earlier edit. Returns the change that undoes that. */
  forgetNameEdit(edit: NameEdit): Promise<NameChange>;
  applyNameChange(change: NameChange): Promise<void>;
}

function editsOf(diary: DiaryStore): Collection<NameEdit> {
  return diary.collection('name-edits');
}

export function createNamesApi(context: EngineContext): NamesApi {
  async function nameEdits(kind: NameKind): Promise<NameEdit[]> {
    const edits = await editsOf((await context.open()).diary).all();
    return [...edits.values()].filter((edit) => edit.kind === kind);
  }

  async function applyNameChange({ remove, put }: NameChange): Promise<void> {
    const { diary } = await context.open();
    const idOf = (edit: NameEdit): Promise<string> => nameIdOf(diary, edit.kind, edit.name);
    // Removing first means that an interruption cannot leave two names pointing at each other.
    await editsOf(diary).remove(await Promise.all(remove.map(idOf)));
    for (const edit of put) await editsOf(diary).put(await idOf(edit), edit);
    context.announce('knowledge');
  }

  async function namePage(kind: NameKind, id: string): Promise<NamePage | null> {
    const { diary, catalogue } = await openCatalogue(context);
    const edits = await nameEdits(kind);
    const { people, places } = facetsIn(catalogue);
    const known = [...edits, ...(kind === 'person' ? people : places)].map(({ name }) => name);
    const asked = await findNameById(diary, kind, id, known);
    const name = asked === null ? null : currentName(edits, kind, asked);
    if (name === null) return null;
    const mentions = mentionsOf(catalogue, kind, name);
    if (mentions.count === 0) return null;
    return {
      ...mentions,
      name,
      formerNames: edits
        .map((edit) => edit.name)
        .filter((former) => currentName(edits, kind, former) === name),
      coordinates:
        kind === 'place' ? (places.find((place) => place.name === name)?.coordinates ?? null) : null,
    };
  }

  return {
    nameEdits,
    namePage,
    applyNameChange,

    nameId: async (kind, name) => nameIdOf((await context.open()).diary, kind, name),

    async editName(edit) {
      const edits = await nameEdits(edit.kind);
      if (edits.some(({ name }) => name === edit.name)) {
        throw new DiaryError('not-found', `“${edit.name}” has just been changed, perhaps in another tab.`);
      }
      const { add, drop } = planEdit(edits, edit);
      const dropped = drop ? [drop] : [];
      await applyNameChange({ remove: dropped, put: [add] });
      return { remove: [add], put: dropped };
    },

    async forgetNameEdit(edit) {
      const { keptOut } = await (await context.open()).settings();
      // Someone kept out under a new name must not come back with the old one.
      if (edit.kind === 'person' && edit.renamedTo !== null && keptOut.people.includes(edit.renamedTo)) {
        await changeKeptOut(context, (current) => withKeptOut(current, { people: [edit.name] }));
      }
      await applyNameChange({ remove: [edit], put: [] });
      return { remove: [], put: [edit] };
    },
  };
}
