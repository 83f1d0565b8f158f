import { DiaryError } from '../../../base/errors.ts';
import type { CatalogueEntry } from '../../../diary/catalogue.ts';
import { type Attachment, isBlank, type Memory } from '../../../diary/memory.ts';
import { parseMemory } from '../../../diary/memory-schema.ts';
import { type MergedEdits, mergeEdits } from '../../../diary/merge-edits.ts';
import { isLinked } from '../../../diary/note.ts';
import { urgently } from '../../../store/db/write-queue.ts';
import type { DiaryStore, Stay, TrashedMemory } from '../../../store/types.ts';
import { defineApi } from '../../host/context.ts';
import { createRecordingsApi } from './recordings.ts';

/** Types that a browser would run as a page of our origin if their `blob:` address were opened. */
const ACTIVE_MEDIA = /html|xml|script/i;
const UNKNOWN_MEDIA = 'application/octet-stream';

async function undoEdit(
  diary: DiaryStore,
  before: Memory,
  after: Memory,
): Promise<Pick<MergedEdits, 'hasClash'>> {
  let [hasClash, wasBlank] = [false, false];
  function takeBack(current: Memory): Memory {
    const merged = mergeEdits(after, current, before);
    [hasClash, wasBlank] = [merged.hasClash, isBlank(current)];
    return merged.memory;
  }
  const [undone] = await diary.update([after.id], takeBack, { includesTrash: true });
  if (!undone) throw new DiaryError('not-found', 'That entry is no longer in your diary.');
  if (wasBlank && !isBlank(undone)) await diary.restore([undone.id]);
  return { hasClash };
}

async function trash(diary: DiaryStore, ids: string[]): Promise<void> {
  const linked = (await diary.get(ids)).find(isLinked);
  if (!linked) return diary.trash(ids);
  throw new DiaryError(
    'bad-input',
    `Nothing was deleted, since “${linked.note?.path}” is in a linked folder. Delete the file there, or unlink the folder.`,
  );
}

export const createMemoriesApi = defineApi((context) => {
  const diary = async (): Promise<DiaryStore> => (await context.open()).diary;

  const write = <T>(change: (diary: DiaryStore) => Promise<T>): Promise<T> =>
    urgently(async () => change(await diary()));

  return {
    ...createRecordingsApi(context),
    count: async (): Promise<number> => (await diary()).count(),
    /** Null if there is none, or it is in the trash. */
    get: async (id: string): Promise<Memory | null> => (await (await diary()).get([id]))[0] ?? null,
    /** Finds one in the trash too. */
    find: async (id: string) => (await diary()).find(id),
    /** Who and where an entry names, in its fields and its text, as the People and Places pages know them. */
    async names(id: string): Promise<Pick<CatalogueEntry, 'people' | 'places'>> {
      const index = await (await context.open()).index();
      const { people = [], places = [] } = index.entries().find((entry) => entry.id === id) ?? {};
      return { people, places };
    },
    /** Resolves once the entry is on disk. The next edit must start from the memory returned. */
    save: (memory: Memory, stay?: Stay) => write((store) => store.save(parseMemory(memory), stay)),
    /**
     * Takes back the step from `before` to `after` in the entry as it is stored, leaving whatever was changed since.
     * One in the trash stays there, unless it went there for being blank.
     */
    undoEdit: (before: Memory, after: Memory) => write((store) => undoEdit(store, before, after)),
    async setStarred(ids: string[], starred: boolean): Promise<void> {
      await write((store) => store.update(ids, (memory) => ({ ...memory, starred })));
    },
    /** Earlier versions, newest first. */
    versions: async (id: string): Promise<Memory[]> => (await diary()).versions(id),
    trash: (ids: string[]): Promise<void> => write((store) => trash(store, ids)),
    restore: (ids: string[]): Promise<void> => write((store) => store.restore(ids)),
    listTrash: async (): Promise<TrashedMemory[]> => (await diary()).listTrash(),

    /** Deletes for good those of these that are still in the trash: another tab may have restored one. */
    async deleteFromTrash(ids: string[]): Promise<void> {
      const opened = await context.open();
      const trashed = new Set((await opened.diary.listTrash()).map(({ memory }) => memory.id));
      await opened.purge(ids.filter((id) => trashed.has(id)));
    },

    /** Stores a file, to be listed in a memory's `attachments`. */
    addAttachment: async (file: File): Promise<Attachment> =>
      (await diary()).attachments.put(file, { name: file.name, mediaType: file.type || UNKNOWN_MEDIA }),

    hasAttachment: async (id: string): Promise<boolean> => (await diary()).attachments.has(id),
    eraseAttachment: async (id: string, attachmentId: string): Promise<void> =>
      (await context.open()).eraseAttachment(id, attachmentId),

    async readAttachment({ id, mediaType }: Attachment): Promise<Blob> {
      const bytes = await new Response(await (await diary()).attachments.stream(id)).blob();
      return bytes.slice(0, bytes.size, ACTIVE_MEDIA.test(mediaType) ? UNKNOWN_MEDIA : mediaType);
    },
  };
});
