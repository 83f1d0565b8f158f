import { omit } from 'es-toolkit';
import type { NoteTarget } from '../../../diary/note-links.ts';
import type { DayOrder } from '../../../formats/types.ts';
import type { DiaryStore } from '../../../store/types.ts';
import { defineApi } from '../../host/context.ts';
import { type FolderRecord, handlesIn, loadFolders } from './folders.ts';
import type { Keeper } from './keeper.ts';
import type { FolderOffer, Linker } from './linker.ts';
import type { Backlinks, Destination } from './links.ts';
import type { FolderSource } from './listing.ts';

const WORKINGS = ['notebook', 'notebookStamp', 'notebookKey', 'passed'] as const;

export type LinkedFolder = Omit<FolderRecord, (typeof WORKINGS)[number]>;

export const createLinkedApi = defineApi((context) => {
  const diary = async (): Promise<DiaryStore> => (await context.open()).diary;
  let loaded: Keeper | undefined;

  // Every start asks for a rescan, and a diary with no folder must not load the readers for that.
  async function keeper(): Promise<Keeper> {
    const { Keeper } = await import('./keeper.ts');
    loaded ??= new Keeper(context);
    return loaded;
  }

  async function rescan({ isRoutine = false } = {}): Promise<void> {
    if (loaded || (await loadFolders(await diary())).length > 0) await (await keeper()).rescan(isRoutine);
  }

  async function inTurn<T>(work: (linker: Linker) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return (await keeper()).inTurn(work, signal);
  }

  /** For work that changes which folders there are to watch. */
  async function relinking<T>(work: (linker: Linker) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const outcome = await inTurn(work, signal);
    rescan().catch(console.error);
    return outcome;
  }

  return {
    list: async (): Promise<LinkedFolder[]> =>
      (await loadFolders(await diary())).map((folder) => omit(folder, WORKINGS)),

    /** Null where this browser has none. Only the page can ask for permission to read it. */
    handle: async (id: string) => (await handlesIn(context.vault.device).get(id)) ?? null,

    /** Previews a new folder and stores nothing. A folder that is linked already is brought up to date instead. */
    offer: (jobId: string, source: FolderSource, dayOrder?: DayOrder): Promise<FolderOffer> =>
      context.runJob(jobId, async (job) => {
        const offer = await inTurn((linker) => linker.offer(source, dayOrder, job), job.signal);
        if ('updated' in offer) rescan().catch(console.error);
        return offer;
      }),

    /** Returns how many notes it has. */
    link: (jobId: string, source: FolderSource, dayOrder?: DayOrder): Promise<number> =>
      context.runJob(jobId, (job) => relinking((linker) => linker.link(source, dayOrder, job), job.signal)),

    reconnect: (jobId: string, id: string, source: FolderSource): Promise<void> =>
      context.runJob(jobId, async (job) => {
        (await keeper()).forget(id);
        await relinking((linker) => linker.reconnect(id, source, job), job.signal);
      }),

    /** Brings the diary level with every folder in reach, and watches them from then on. One on focus is routine. */
    rescan,

    settleVanished: (id: string, fate: 'keep' | 'trash'): Promise<void> =>
      inTurn((linker) => linker.settleVanished(id, fate)),
    setDayOrder: (id: string, order: DayOrder): Promise<void> =>
      inTurn((linker) => linker.setDayOrder(id, order)),
    unlink: (id: string, fate: 'keep' | 'trash'): Promise<void> =>
      relinking((linker) => linker.unlink(id, fate)),

    destination: async (fromId: string, target: NoteTarget, isEmbed: boolean): Promise<Destination | null> =>
      (await import('./links.ts')).destinationOf(await context.open(), fromId, target, isEmbed),
    backlinks: async (id: string, limit: number): Promise<Backlinks> =>
      (await import('./links.ts')).backlinksOf(await context.open(), id, limit),
  };
});
