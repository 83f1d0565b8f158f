import type { Memory } from '../../../diary/memory.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { OpenDiary } from '../../host/context.ts';
import { createDigests, type Digests } from './digests.ts';
import { type ImportRecord, type Replaced, saveRecord } from './past-imports.ts';

export interface UndoOutcome {
  removed: number;
  /** Edited or moved since the import, and so moved to the trash instead of being deleted. */
  trashed: number;
}

/** Takes out what an import added and puts back what it replaced. Safe to repeat if it is cut short. */
export async function undoImport(open: OpenDiary, record: ImportRecord): Promise<UndoOutcome> {
  const { diary } = open;
  const digests = await createDigests();
  if (record.isFinished) {
    // A full disk must not stop what would make room.
    await saveRecord(diary, { ...record, isFinished: false, isUndoing: true }).catch(() => undefined);
  }
  const untouched: string[] = [];
  const edited: string[] = [];
  const strayFiles = new Set(record.attachmentIds);
  async function sort(memories: Memory[]): Promise<void> {
    for (const memory of memories) {
      for (const { id } of memory.attachments) strayFiles.delete(id);
      if (memory.source?.importId !== record.id) continue;
      ((await wasEverEdited(diary, memory, digests)) ? edited : untouched).push(memory.id);
    }
  }
  for await (const batch of diary.scan()) await sort(batch);
  await sort((await diary.listTrash()).map(({ memory }) => memory));

  for (const replaced of record.replaced) await putBack(diary, replaced, digests);
  await diary.trash(edited);
  await open.purge(untouched);
  await diary.attachments.remove([...strayFiles]);
  await diary.collection('imports').remove([record.id]);
  return { removed: untouched.length, trashed: edited.length };
}

function isUntouched(memory: Memory, digests: Digests): boolean {
  return digests.ofContent(memory) === memory.source?.digest;
}

/** The digest leaves out the journal, and says nothing of words that were written and taken out again. */
async function wasEverEdited(diary: DiaryStore, memory: Memory, digests: Digests): Promise<boolean> {
  const states = [memory, ...(memory.revision > 1 ? await diary.versions(memory.id) : [])];
  return states.some((state) => state.journal !== memory.journal || !isUntouched(state, digests));
}

async function putBack(diary: DiaryStore, replaced: Replaced, digests: Digests): Promise<void> {
  const { id, revision, source, starred } = replaced;
  // A change that touched only the star left no version.
  const earlier = (await diary.versions(id)).find((version) => version.revision === revision);
  await diary.update([id], (current) =>
    current.revision === revision + 1 && isUntouched(current, digests)
      ? { ...(earlier ?? current), source, starred }
      : current,
  );
}
