import { DiaryError } from '../../../base/errors.ts';
import type { CatalogueEntry } from '../../../diary/catalogue.ts';
import { type Attachment, isBlank, type Memory } from '../../../diary/memory.ts';
import { parseMemory } from '../../../diary/memory-schema.ts';
import { type MergedEdits, mergeEdits } from '../../../diary/merge-edits.ts';
import { urgently } from '../../../store/db/write-queue.ts';
import type { DiaryStore, SaveOutcome, Stay, TrashedMemory } from '../../../store/types.ts';
import type { EngineContext } from '../../host/context.ts';

export interface MemoriesApi {
  count(): Promise<number>;
  /** Null if there is none, or it is in the trash. */
  get(id: string): Promise<Memory | null>;
  /** Finds one in the trash too. */
  find: DiaryStore['find'];
  getMany(ids: string[]): Promise<Memory[]>;
  /** Who and where an entry names, in its fields and its text, as the People and Places pages know them. */
  names(id: string): Promise<Pick<CatalogueEntry, 'people' | 'places'>>;
  /** Resolves once the entry is on disk. The next edit must start from the memory returned. */
  save(memory: Memory, stay?: Stay): Promise<SaveOutcome>;
  /**
   * Takes back the step from `before` to `after` in the entry as it is stored, leaving whatever was changed since.
   * One in the trash stays there, unless it went there for being blank.
   */
  undoEdit(before: Memory, after: Memory): Promise<Pick<MergedEdits, 'hasClash'>>;
  setStarred(ids: string[], starred: boolean): Promise<void>;
  /** Earlier versions, newest first. */
  versions(id: string): Promise<Memory[]>;
  trash(ids: string[]): Promise<void>;
  restore(ids: string[]): Promise<void>;
  listTrash(): Promise<TrashedMemory[]>;
  /** Deletes for good those of these that are still in the trash: another tab may have restored one. */
  deleteFromTrash(ids: string[]): Promise<void>;
  /** Stores a file, to be listed in a memory's `attachments`. */
  addAttachment(file: File): Promise<Attachment>;
  hasAttachment(id: string): Promise<boolean>;
  eraseAttachment: DiaryStore['eraseAttachment'];
  readAttachment(attachment: Attachment): Promise<Blob>;
}

/** Types that a browser would run as a page of our origin if their `blob:` address were opened. */
const ACTIVE_MEDIA = /html|xml|script/i;
const UNKNOWN_MEDIA = 'application/octet-stream';

async function undoEdit(
  diary: DiaryStore,
  before: Memory,
  after: Memory,
): ReturnType<MemoriesApi['undoEdit']> {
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

export function createMemoriesApi(context: EngineContext): MemoriesApi {
  const diary = async (): Promise<DiaryStore> => (await context.open()).diary;

  async function write<T>(change: (diary: DiaryStore) => Promise<T>): Promise<T> {
    const outcome = await urgently(async () => change(await diary()));
    context.announce('memories');
    return outcome;
  }

  return {
    count: async () => (await diary()).count(),
    get: async (id) => (await (await diary()).get([id]))[0] ?? null,
    find: async (id) => (await diary()).find(id),
    getMany: async (ids) => (await diary()).get(ids),
    async names(id) {
      const index = await (await context.open()).index();
      const { people = [], places = [] } = index.entries().find((entry) => entry.id === id) ?? {};
      return { people, places };
    },
    save: (memory, stay) => write((store) => store.save(parseMemory(memory), stay)),
    undoEdit: (before, after) => write((store) => undoEdit(store, before, after)),
    async setStarred(ids, starred) {
      await write((store) => store.update(ids, (memory) => ({ ...memory, starred })));
    },
    versions: async (id) => (await diary()).versions(id),
    trash: (ids) => write((store) => store.trash(ids)),
    restore: (ids) => write((store) => store.restore(ids)),
    listTrash: async () => (await diary()).listTrash(),

    async deleteFromTrash(ids) {
      const opened = await context.open();
      const trashed = new Set((await opened.diary.listTrash()).map(({ memory }) => memory.id));
      await opened.purge(ids.filter((id) => trashed.has(id)));
    },

    addAttachment: async (file) =>
      (await diary()).attachments.put(file, { name: file.name, mediaType: file.type || UNKNOWN_MEDIA }),

    hasAttachment: async (id) => (await diary()).attachments.has(id),
    eraseAttachment: (id, attachmentId) => write((store) => store.eraseAttachment(id, attachmentId)),

    async readAttachment({ id, mediaType }) {
      const bytes = await new Response(await (await diary()).attachments.stream(id)).blob();
      return bytes.slice(0, bytes.size, ACTIVE_MEDIA.test(mediaType) ? UNKNOWN_MEDIA : mediaType);
    },
  };
}
