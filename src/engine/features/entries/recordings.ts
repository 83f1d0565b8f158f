import { isEqual } from 'es-toolkit';
import { hasAttachment } from '../../../diary/attached.ts';
import { type Attachment, createMemory, type Memory } from '../../../diary/memory.ts';
import { urgently } from '../../../store/db/write-queue.ts';
import type { DiaryStore } from '../../../store/types.ts';
import { defineApi } from '../../host/context.ts';

type Entry = Pick<Memory, 'id' | 'when' | 'journal'>;

async function extend(diary: DiaryStore, file: Attachment, sound: Blob, entry: Entry): Promise<Attachment> {
  const recordings = diary.collection('recordings');
  const note = { fileId: file.id, memoryId: entry.id, when: entry.when, journal: entry.journal };
  // The note goes first, so that no sound is ever stored that nothing would find.
  if (!isEqual(await recordings.get(file.id), note)) await recordings.put(file.id, note);
  return diary.attachments.append(file, new Uint8Array(await sound.arrayBuffer()));
}

async function rescue(diary: DiaryStore, fileId: string): Promise<boolean> {
  const recordings = diary.collection('recordings');
  const note = await recordings.get(fileId);
  if (!note) return false;
  const { memoryId: id, when, journal } = note;
  const file = await diary.attachments.describe(fileId);
  const base = (await diary.find(id))?.memory ?? createMemory({ id, when, journal });
  const isListed = [base, ...(await diary.versions(id))].some((memory) => hasAttachment(memory, fileId));
  const isAdded = file !== null && !isListed;
  if (isAdded) {
    await diary.save({ ...base, attachments: [...base.attachments, file] }, { base, since: base.revision });
  }
  await recordings.remove([fileId]);
  return isAdded;
}

/**
 * An entry lists a recording only once it has ended, so that whatever reads the entry's files sees one state of
 * it. Until then a note says where it belongs.
 */
export const createRecordingsApi = defineApi((context) => {
  const diary = async (): Promise<DiaryStore> => (await context.open()).diary;
  return {
    /** Adds sound after the `file.size` bytes that are stored. Resolves once it is on disk, and is safe to repeat. */
    extendRecording: (file: Attachment, sound: Blob, entry: Entry): Promise<Attachment> =>
      urgently(async () => extend(await diary(), file, sound, entry)),
    /** Says that an entry has been saved with it. */
    finishRecording: async (fileId: string): Promise<void> =>
      (await diary()).collection('recordings').remove([fileId]),
    /** The ids of the files that are being recorded in some tab, or were when it closed. */
    unfinishedRecordings: async (): Promise<string[]> => [
      ...(await (await diary()).collection('recordings').all()).keys(),
    ],
    /** Puts one that no editor will finish into its entry, which it makes or brings back if need be. True if it did. */
    rescueRecording: async (fileId: string): Promise<boolean> => rescue(await diary(), fileId),
  };
});
