import type { CatalogueEntry } from '../../memory/catalogue.ts';
import type { Attachment, Memory } from '../../memory/memory.ts';
import { parseMemory } from '../../memory/memory-schema.ts';
import type { DiaryStore, SaveOutcome, TrashedMemory } from '../../store/types.ts';
import { urgently } from '../../store/write-queue.ts';
import type { EngineContext } from '../context.ts';

export interface MemoriesApi {
  count(): Promise<number>;
  /** Null if there is none, or it is in the trash. */
  get(id: string): Promise<Memory | null>;
  getMany(ids: string[]): Promise<Memory[]>;
  /** Who and where an entry names, in its fields and its text, as the People and Places pages know them. */
  names(id: string): Promise<Pick<CatalogueEntry, 'people' | 'places'>>;
  /** Resolves once the entry is on disk. The next edit must start from the memory returned. */
  save(memory: Memory): Promise<SaveOutcome>;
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
  readAttachment(attachment: Attachment): Promise<Blob>;
}

/** Types that a browser would run as a page of our origin if their `blob:` address were opened. */
const ACTIVE_MEDIA = /html|xml|script/i;
const UNKNOWN_MEDIA = 'application/octet-stream';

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
    getMany: async (ids) => (await diary()).get(ids),
    async names(id) {
      const index = await (await context.open()).index();
      const { people = [], places = [] } = index.entries().find((entry) => entry.id === id) ?? {};
      return { people, places };
    },
    save: (memory) => write((store) => store.save(parseMemory(memory))),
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

    async readAttachment({ id, mediaType }) {
      const bytes = await new Response(await (await diary()).attachments.stream(id)).blob();
      return bytes.slice(0, bytes.size, ACTIVE_MEDIA.test(mediaType) ? UNKNOWN_MEDIA : mediaType);
    },
  };
}
