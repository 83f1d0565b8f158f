import { DiaryError } from '../../memory/errors.ts';
import type { NameEdit, NameKind } from '../../memory/facts.ts';

const MAX_NAME_LENGTH = 120;

export function editOf(edits: readonly NameEdit[], kind: NameKind, name: string): NameEdit | undefined {
  return edits.find((edit) => edit.kind === kind && edit.name === name);
}

/** What a name is called after every rename, or null once it is marked as not a name. */
export function currentName(edits: readonly NameEdit[], kind: NameKind, name: string): string | null {
  const seen = new Set<string>();
  let current: string | null = name;
  while (current !== null && !seen.has(current)) {
    seen.add(current);
    const edit = editOf(edits, kind, current);
    if (!edit) break;
    current = edit.renamedTo;
  }
  return current;
}

function tidy(name: string): string {
  const tidied = name.normalize('NFC').replace(/\s+/g, ' ').trim();
  if (tidied === '') throw new DiaryError('bad-input', 'A name cannot be empty.');
  if (tidied.length > MAX_NAME_LENGTH) {
    throw new DiaryError('bad-input', `A name can have at most ${MAX_NAME_LENGTH} characters.`);
  }
  return tidied;
}

export interface EditPlan {
  add: NameEdit;
  /** The earlier edit of the new name, which would otherwise lead in a circle or hide it. */
  drop: NameEdit | null;
}

/** Checks an edit against the earlier ones, so that the name asked for is the name shown. */
export function planEdit(edits: readonly NameEdit[], edit: NameEdit): EditPlan {
  if (edit.renamedTo === null) return { add: edit, drop: null };
  const renamedTo = tidy(edit.renamedTo);
  if (renamedTo === edit.name) throw new DiaryError('bad-input', 'That is the name it has already.');

  const shownAs = currentName(edits, edit.kind, renamedTo);
  if (shownAs !== null && shownAs !== renamedTo && shownAs !== edit.name) {
    throw new DiaryError(
      'bad-input',
      `“${renamedTo}” is now called “${shownAs}”. Use that name, or undo that change first.`,
    );
  }
  return { add: { ...edit, renamedTo }, drop: editOf(edits, edit.kind, renamedTo) ?? null };
}
