import { DiaryError } from '../../../base/errors.ts';
import { randomId } from '../../../diary/memory.ts';
import { canonicalJson } from '../../../diary/stored-forms.ts';
import type { DayOrder } from '../../../formats/types.ts';
import type { Job, OpenDiary } from '../../host/context.ts';
import { createDigests } from '../import/digests.ts';
import { type ImportPreview, remarksOf } from '../import/preview.ts';
import { type FolderRecord, type Handles, loadFolder, loadFolders, saveFolder } from './folders.ts';
import { type Following, followEdits, followFolders } from './follow.ts';
import { ledgerOf } from './ledger.ts';
import { type FolderSource, type Listing, listFolder, pathIn, relist, whyUnreadable } from './listing.ts';
import { previewFolder } from './preview.ts';
import { folderAt, folderLike, overlapOf } from './recognition.ts';
import { Scan } from './scan.ts';
import { releaseNotes } from './write-notes.ts';

/** How long the deletion that ends a move may come after the copy. */
const MOVE_MS = 60_000;

const UNWATCHED: Job = { signal: new AbortController().signal, report() {} };

/** A preview of a new folder, or the name of one that was linked already and is now up to date. */
export type FolderOffer = { preview: ImportPreview } | { updated: string };

/** For each folder, the files that are said to have changed, as the names that lead to them. */
export type Edits = ReadonlyMap<string, string[][]>;

function newFolder(name: string, dayOrder: DayOrder | undefined): FolderRecord {
  return {
    id: randomId(),
    name,
    linkedAt: new Date().toISOString(),
    isNew: true,
    hasAccess: false,
    problem: null,
    noteCount: 0,
    dayOrder,
    question: null,
    notebook: { apps: [], templates: [], excluded: [], nameFormats: [] },
    notebookStamp: '',
    notebookKey: '',
    passed: [],
    unreadable: remarksOf([]),
    vanished: [],
  };
}

function listChosen(source: FolderSource, job: Job): Promise<Listing> {
  return listFolder(source, job).catch((error: unknown) => {
    throw error instanceof DiaryError
      ? error
      : new DiaryError('bad-input', `That folder cannot be linked. ${whyUnreadable(error)}`);
  });
}

/** Links folders to one open diary, and keeps it level with them. Its calls must take turns, across tabs too. */
export class Linker {
  readonly #open: Pick<OpenDiary, 'diary' | 'purge'>;
  readonly #handles: Handles;
  /** From each folder's last full rescan. */
  readonly #listings = new Map<string, Listing>();
  readonly #justAdded = new Map<string, number>();

  constructor(open: Pick<OpenDiary, 'diary' | 'purge'>, handles: Handles) {
    this.#open = open;
    this.#handles = handles;
  }

  async offer(source: FolderSource, dayOrder: DayOrder | undefined, job: Job): Promise<FolderOffer> {
    const { listing, known } = await this.#recognise(source, job);
    if (known) {
      await this.#update(known, source, listing, job);
      return { updated: listing.name };
    }
    const ledger = await ledgerOf(this.#open);
    const scan = new Scan(newFolder(listing.name, dayOrder), listing, ledger, job);
    return { preview: await this.#following(job, (following) => previewFolder(scan, following)) };
  }

  /** Returns how many notes the folder has. If it is cancelled or fails, what it added is taken back. */
  async link(source: FolderSource, dayOrder: DayOrder | undefined, job: Job): Promise<number> {
    const { diary } = this.#open;
    const { listing, known } = await this.#recognise(source, job);
    const folder = known ?? newFolder(listing.name, dayOrder);
    const added: string[] = [];
    try {
      await this.#update(folder, source, listing, job, (ids) => added.push(...ids));
    } catch (error) {
      // Should this fail as well, the folder stays linked and the next rescan finishes the work.
      if (!known)
        await this.#open
          .purge(added)
          .then(() => this.unlink(folder.id, 'keep'))
          .catch(() => undefined);
      throw error;
    }
    return (await loadFolder(diary, folder.id)).noteCount;
  }

  /** The user says that this is the folder, which may have been moved or renamed. */
  async reconnect(id: string, source: FolderSource, job: Job): Promise<void> {
    const { diary } = this.#open;
    const folder = await loadFolder(diary, id);
    const others = (await loadFolders(diary)).filter((other) => other.id !== id);
    const taken = Array.isArray(source) ? undefined : await folderAt(source, others, this.#handles);
    if (taken)
      throw new DiaryError('bad-input', `“${taken.name}” is linked already, as a folder of its own.`);
    const listing = await listChosen(source, job);
    if (listing.name !== folder.name && overlapOf(listing, folder, await ledgerOf(this.#open)).share < 0.5) {
      throw new DiaryError(
        'bad-input',
        `“${listing.name}” does not hold the notes of “${folder.name}”, so nothing was changed.`,
      );
    }
    await this.#update(folder, source, listing, job);
  }

  /** Looks at every folder that the browser lets it. `edits` are read even if their sizes and times are as before. */
  async rescan(edits: Edits = new Map()): Promise<void> {
    const { diary } = this.#open;
    const found: [FolderRecord, Listing][] = [];
    for (const folder of await loadFolders(diary)) {
      const listing = await this.#listAgain(folder);
      if (listing) found.push([folder, listing]);
    }
    if (found.length > 0) await this.#follow(found, edits, UNWATCHED, this.#noteAdded);
  }

  /** For changes that touched only notes. It falls back on a rescan unless each is an edit to one that is known. */
  async followEdits(edits: Edits): Promise<void> {
    for (const [id, files] of edits) {
      if (!(await this.#followEditsIn(id, files))) return this.rescan(edits);
    }
  }

  /** The answer about files that went all at once. Any that are back by now stay. */
  async settleVanished(id: string, fate: 'keep' | 'trash'): Promise<void> {
    const { diary } = this.#open;
    const asked = new Set((await loadFolder(diary, id)).vanished);
    await this.rescan();
    const folder = await loadFolder(diary, id);
    const ledger = await ledgerOf(this.#open);
    const lines = ledger.linesOf(id).filter(({ path }) => asked.has(path));
    const stillGone = new Set(folder.vanished);
    const ids = lines.filter(({ path }) => stillGone.has(path)).map((line) => line.id);
    await diary.inBulk((bulk) => releaseNotes(bulk.diary, ids, fate));
    const vanished = folder.vanished.filter((path) => !asked.has(path));
    await saveFolder(diary, { ...folder, vanished, noteCount: folder.noteCount - ids.length });
    // The pictures that those notes showed are loose now.
    await this.rescan();
  }

  async setDayOrder(id: string, dayOrder: DayOrder): Promise<void> {
    const { diary } = this.#open;
    await saveFolder(diary, { ...(await loadFolder(diary, id)), dayOrder, question: null });
    await this.rescan();
  }

  async unlink(id: string, fate: 'keep' | 'trash'): Promise<void> {
    const ids = (await ledgerOf(this.#open)).linesOf(id).map((line) => line.id);
    await this.#open.diary.inBulk(async ({ diary }) => {
      await releaseNotes(diary, ids, fate);
      await diary.collection('linked-folders').remove([id]);
    });
    await this.#handles.set(id, undefined);
    this.#listings.delete(id);
  }

  readonly #noteAdded = (ids: string[]): void => {
    for (const id of ids) this.#justAdded.set(id, Date.now());
  };

  async #recognise(source: FolderSource, job: Job): Promise<{ listing: Listing; known?: FolderRecord }> {
    const { diary } = this.#open;
    const folders = await loadFolders(diary);
    const same = Array.isArray(source) ? undefined : await folderAt(source, folders, this.#handles);
    const listing = await listChosen(source, job);
    return { listing, known: same ?? folderLike(listing, folders, await ledgerOf(this.#open)) };
  }

  async #update(
    known: FolderRecord,
    source: FolderSource,
    listing: Listing,
    job: Job,
    onAdded = this.#noteAdded,
  ): Promise<void> {
    const folder = { ...known, hasAccess: !Array.isArray(source), problem: null };
    await this.#handles.set(folder.id, Array.isArray(source) ? undefined : source);
    await saveFolder(this.#open.diary, folder);
    await this.#follow([[folder, listing]], new Map(), job, onAdded);
  }

  /** Null, with the reason stored, if the folder is out of reach. */
  async #listAgain(folder: FolderRecord): Promise<Listing | null> {
    if (!folder.hasAccess) return null;
    const handle = await this.#handles.get(folder.id);
    let problem: FolderRecord['problem'] = 'elsewhere';
    try {
      if (handle) return await listFolder(handle, UNWATCHED);
    } catch (error) {
      if (error instanceof DiaryError) throw error;
      problem =
        error instanceof Error && /^(?:NotAllowed|Security)Error$/.test(error.name)
          ? 'permission'
          : 'missing';
    }
    this.#listings.delete(folder.id);
    if (problem !== folder.problem) await saveFolder(this.#open.diary, { ...folder, problem });
    return null;
  }

  async #following<T>(
    job: Job,
    work: (following: Following) => Promise<T>,
    onAdded = this.#noteAdded,
  ): Promise<T> {
    const justAdded = this.#justAdded;
    for (const [id, at] of justAdded) if (Date.now() - at > MOVE_MS) justAdded.delete(id);
    const [ledger, digests] = await Promise.all([ledgerOf(this.#open), createDigests()]);
    const purge = (ids: string[]): Promise<void> => this.#open.purge(ids);
    return this.#open.diary.inBulk(({ diary }) =>
      work({ diary, ledger, digests, job, purge, justAdded, onAdded }),
    );
  }

  async #follow(
    found: [FolderRecord, Listing][],
    edits: Edits,
    job: Job,
    onAdded: Following['onAdded'],
  ): Promise<void> {
    const work = async (following: Following): Promise<void> => {
      const { diary, ledger } = following;
      const scans = found.map(([folder, listing]) => new Scan(folder, listing, ledger, job));
      for (const { folder, listing, forced } of scans) {
        for (const names of edits.get(folder.id) ?? []) forced.add(pathIn(listing, names));
      }
      await followFolders(scans, following);
      for (const [at, { folder, listing, passed, faults }] of scans.entries()) {
        const damaged = passed.filter(({ isFault }) => isFault).map(({ path, why }) => [path, why] as const);
        const unreadable = [...listing.gaps, ...faults, ...damaged].map(([where, why]) => ({ where, why }));
        const state: FolderRecord = {
          ...folder,
          isNew: false,
          problem: null,
          noteCount: ledger.linesOf(folder.id).length,
          passed,
          unreadable: remarksOf(unreadable.sort((a, b) => (a.where < b.where ? -1 : 1))),
        };
        if (canonicalJson(state) !== canonicalJson(found[at]?.[0])) await saveFolder(diary, state);
        this.#listings.set(folder.id, listing);
      }
      await ledger.storeIfDue();
    };
    await this.#following(job, work, onAdded);
  }

  async #followEditsIn(id: string, files: string[][]): Promise<boolean> {
    const listing = this.#listings.get(id);
    const handle = await this.#handles.get(id);
    const folder = await this.#open.diary.collection('linked-folders').get(id);
    if (!listing || !handle || !folder) return false;
    const paths = files.map((names) => pathIn(listing, names));
    const isTroubled = [
      ...folder.passed.map(({ path }) => path),
      ...folder.unreadable.shown.map(({ where }) => where),
    ];
    if (paths.some((path) => isTroubled.includes(path))) return false;
    if ((await Promise.all(files.map((names) => relist(listing, handle, names)))).includes(false))
      return false;
    return this.#following(UNWATCHED, async (following) => {
      const scan = new Scan(folder, listing, following.ledger, UNWATCHED);
      const noteCount = (): number => paths.flatMap((path) => scan.known.get(path) ?? []).length;
      const before = noteCount();
      for (const path of paths) scan.forced.add(path);
      if (!(await followEdits(scan, following))) return false;
      await following.ledger.catchUp();
      return noteCount() === before;
    });
  }
}
