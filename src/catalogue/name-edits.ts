import { DiaryError } from '../base/errors.ts';
import type { NameEdit } from '../diary/facts.ts';
import type { Renamer } from '../language/names/renaming.ts';
import { nameKey } from '../language/words.ts';

/** Edits to remove, and then edits to store. Swapping the two undoes it. */
export interface NameChange {
  remove: NameEdit[];
  put: NameEdit[];
}

/** The names of one kind as they stand. */
export interface NameState {
  names: readonly string[];
  edits: readonly NameEdit[];
  rename: Renamer;
}

const MAX_NAME_LENGTH = 120;

function tidy(name: string): string {
  const tidied = name.normalize('NFC').replace(/\s+/g, ' ').trim();
  if (nameKey(tidied) === '') throw new DiaryError('bad-input', 'A name needs at least one letter.');
  if (tidied.length > MAX_NAME_LENGTH) {
    throw new DiaryError('bad-input', `A name can have at most ${MAX_NAME_LENGTH} characters.`);
  }
  return tidied;
}

/** The name to store for one that was typed: the diary's own spelling, if that makes it a merge. */
function targetOf({ kind, name }: NameEdit, typed: string, { names, rename }: NameState): string {
  const target = tidy(typed);
  if (target === name) throw new DiaryError('bad-input', 'That is the name it has already.');
  const key = nameKey(target);
  const shownAs = rename(kind, target);
  if (shownAs !== null && nameKey(shownAs) !== key && shownAs !== name) {
    throw new DiaryError(
      'bad-input',
      `“${target}” is now called “${shownAs}”. Use that name, or take that change back first.`,
    );
  }
  return names.find((other) => other !== name && nameKey(other) === key) ?? target;
}

/** Fits an edit in with the earlier ones, so that the name asked for is the name shown. */
export function planEdit(edit: NameEdit, state: NameState): NameChange {
  if (!state.names.includes(edit.name)) {
    throw new DiaryError('not-found', `“${edit.name}” has just been changed, perhaps in another tab.`);
  }
  const renamedTo = edit.renamedTo === null ? null : targetOf(edit, edit.renamedTo, state);
  const target = state.names.includes(renamedTo ?? '') ? null : renamedTo;
  // An earlier edit of a name that is taken back into use would hide it, or lead in a circle.
  const outdated = [nameKey(edit.name), target && nameKey(target)];
  return {
    remove: state.edits.filter(({ name }) => outdated.includes(nameKey(name))),
    put: [{ ...edit, renamedTo }],
  };
}
