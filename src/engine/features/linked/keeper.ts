import { hasCode } from '../../../base/errors.ts';
import { holdLock } from '../../../base/locks.ts';
import type { EngineContext, OpenDiary } from '../../host/context.ts';
import { handlesIn, loadFolders } from './folders.ts';
import { type Edits, Linker } from './linker.ts';
import { Watcher } from './watcher.ts';

/** Held by whichever tab is reading folders into the diary. */
const LINKED_LOCK = 'whenabouts-linked';
/** After a rescan that took over a second, watched folders are left to their observers for so many times as long. */
const SLOW_RESCAN_MS = 1000;
const REST_FACTOR = 60;

interface Request {
  edits: Map<string, string[][]>;
  isFull: boolean;
  done: Promise<void>;
}

/** Gives the linker its turns, and sets it going when a watched folder changes. */
export class Keeper {
  readonly #context: EngineContext;
  readonly #linkers = new WeakMap<OpenDiary, Linker>();
  readonly #watcher = new Watcher((edits, areAllNotes) => {
    this.#request(edits, !areAllNotes).catch(
      (error: unknown) => hasCode(error, 'locked') || console.error(error),
    );
  });
  /** All that is asked for while it waits for its turn joins it. */
  #waiting: Request | null = null;
  #restUntil = 0;

  constructor(context: EngineContext) {
    this.#context = context;
  }

  async inTurn<T>(work: (linker: Linker) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const release = await holdLock(LINKED_LOCK, 'exclusive', signal);
    try {
      const open = await this.#context.open();
      const linker = this.#linkers.get(open) ?? new Linker(open, handlesIn(this.#context.vault.device));
      this.#linkers.set(open, linker);
      return await work(linker);
    } finally {
      release();
    }
  }

  /**
   * Watching begins first, so that no change falls between the look and the watch. A routine rescan of a large
   * folder may be left out, since the edit that the user has just come from would wait behind it.
   */
  async rescan(isRoutine: boolean): Promise<void> {
    const handles = handlesIn(this.#context.vault.device);
    const watched = new Map<string, FileSystemDirectoryHandle>();
    for (const { id, problem } of await loadFolders((await this.#context.open()).diary)) {
      // An observer does not outlive its folder, or the permission to read it.
      if (problem) this.#watcher.stop(id);
      const handle = await handles.get(id);
      if (handle) watched.set(id, handle);
    }
    const wereWatched = [...watched.keys()].every((id) => this.#watcher.isWatching(id));
    await this.#watcher.watch(watched);
    if (isRoutine && wereWatched && Date.now() < this.#restUntil) return;
    const startedAt = Date.now();
    await this.#request(new Map(), true);
    const tookMs = Date.now() - startedAt;
    this.#restUntil = tookMs > SLOW_RESCAN_MS ? Date.now() + tookMs * REST_FACTOR : 0;
  }

  /** For a folder that has another handle now. */
  forget(folderId: string): void {
    this.#watcher.stop(folderId);
  }

  #request(edits: Edits, isFull: boolean): Promise<void> {
    const request = this.#waiting ?? this.#newRequest();
    request.isFull ||= isFull;
    for (const [id, files] of edits) request.edits.set(id, [...(request.edits.get(id) ?? []), ...files]);
    return request.done;
  }

  #newRequest(): Request {
    const close = (): void => {
      if (this.#waiting === request) this.#waiting = null;
    };
    const done = this.inTurn((linker) => {
      close();
      return request.isFull ? linker.rescan(request.edits) : linker.followEdits(request.edits);
    }).finally(close);
    const request: Request = { edits: new Map(), isFull: false, done };
    this.#waiting = request;
    return request;
  }
}
