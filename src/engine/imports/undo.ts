import type { Memory } from '../../memory/memory.ts';
import type { DiaryStore } from '../../store/types.ts';
import type { OpenDiary } from '../context.ts';
import { createDigests, type Digests } from './digests.ts';
import type { ImportRecord, Replaced } from './records.ts';

export interface UndoOutcome {
  removed: number;
  /** Edited since the import, and so moved to the trash instead of being deleted. */
  trashed: number;
}

/** Takes out what an import added and puts back what it replaced. Safe to repeat if it is cut short. */
export async function undoImport(open: OpenDiary, record: ImportRecord): Promise<UndoOutcome> {
  const { diary } = open;
  const digests = await createDigests();
  const untouched: string[] = [];
  const edited: string[] = [];
  const strayFiles = new Set(record.attachmentIds);
  const sort = (memory: Memory): void => {
    for (const { id } of memory.attachments) strayFiles.delete(id);
    if (memory.source?.importId !== record.id) return;
    (isUntouched(memory, digests) ? untouched : edited).push(memory.id);
  };
  for await (const batch of diary.scan()) batch.forEach(sort);
  for (const { memory } of await diary.listTrash()) sort(memory);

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
