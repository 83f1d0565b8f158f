import { DiaryError } from '../../base/errors.ts';
import { hasAttachment, withoutAttachment } from '../../diary/attached.ts';
import { isBlank, type Memory } from '../../diary/memory.ts';
import { mergeEdits } from '../../diary/merge-edits.ts';
import { saveUnsaved } from '../bridge/unsaved.ts';
import type { EditSession } from './edit-session.ts';

/** Takes one step back, and leaves alone what was changed since. `hasClash` says that a part of the step stays. */
export type Undo = () => Promise<{ hasClash: boolean }>;

/** The undo may be called long after the editor has closed, when the session no longer knows the entry. */
function takeStep(session: EditSession, change: (memory: Memory) => Memory): Undo {
  const before = session.state.get().memory;
  const after = change(before);
  session.replace(after);
  return async () => {
    for (const { id, name } of before.attachments) {
      if (!hasAttachment(after, id) && !(await session.diary.hasAttachment(id))) {
        throw new DiaryError('not-found', `${name} has been erased, and cannot be brought back.`);
      }
    }
    const { memory } = session.state.get();
    // An entry that was never stored has nothing but the session.
    if (!session.isOpen() && memory.revision > 0) {
      await saveUnsaved();
      return session.diary.undoEdit(before, { ...after, id: memory.id });
    }
    const undone = mergeEdits(after, memory, before);
    session.replace(undone.memory);
    return undone;
  };
}

export function removeAttachment(session: EditSession, attachmentId: string): Undo {
  return takeStep(session, (memory) => withoutAttachment(memory, attachmentId));
}

export async function goBackTo(session: EditSession, version: Memory): Promise<Undo> {
  await session.markFinished();
  const { text, markup, title, when, place, people, tags, attachments } = version;
  return takeStep(session, ({ markup: _markup, ...memory }) => ({
    ...memory,
    text,
    title,
    when,
    place,
    people,
    tags,
    attachments,
    ...(markup && { markup }),
  }));
}

/** Moves an entry that the editor leaves blank to the trash, unless it was imported so. True if it did. */
export async function trashIfEmptied(session: EditSession, initial: Memory): Promise<boolean> {
  const { memory, hasChanges } = session.state.get();
  const wasImportedBlank = initial.source !== null && isBlank(initial);
  if (hasChanges || memory.revision === 0 || !isBlank(memory) || wasImportedBlank) return false;
  await session.diary.trash([memory.id]);
  return true;
}
