import { fileBehindStub, isWorthEntering, kindOfFile } from '../../../formats/notebook/file-kinds.ts';
import type { Edits } from './linker.ts';

/** An editor's save, or a move, is several changes in a row. */
const QUIET_MS = 200;
const LONGEST_WAIT_MS = 3000;

/** As much of `FileSystemObserver` as is used. Only Chromium has it, and the standard types do not. */
export interface ChangeRecord {
  type: 'appeared' | 'disappeared' | 'modified' | 'moved' | 'unknown' | 'errored';
  relativePathComponents: string[];
  relativePathMovedFrom?: string[] | null;
}

interface Observer {
  observe(handle: FileSystemDirectoryHandle, options: { recursive: boolean }): Promise<void>;
  disconnect(): void;
}

declare const FileSystemObserver: (new (callback: (records: ChangeRecord[]) => void) => Observer) | undefined;

/** `areAllNotes` is false if anything else changed too, such as a folder or a picture. */
export type OnChanges = (edits: Edits, areAllNotes: boolean) => void;

/** Hears of changes in folders where the browser can tell, and passes them on once they have settled. */
export class Watcher {
  readonly #onChanges: OnChanges;
  readonly #observers = new Map<string, Observer>();
  #edits = new Map<string, Map<string, string[]>>();
  #areAllNotes = true;
  #firstAt: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onChanges: OnChanges) {
    this.#onChanges = onChanges;
  }

  /** Watches these folders and no others. One that cannot be watched now is tried again at the next call. */
  async watch(handles: Map<string, FileSystemDirectoryHandle>): Promise<void> {
    if (typeof FileSystemObserver === 'undefined') return;
    for (const id of this.#observers.keys()) if (!handles.has(id)) this.stop(id);
    for (const [id, handle] of handles) {
      if (this.#observers.has(id)) continue;
      const observer = new FileSystemObserver((records) => this.hear(id, records));
      this.#observers.set(id, observer);
      await observer.observe(handle, { recursive: true }).catch(() => this.stop(id));
    }
  }

  isWatching(folderId: string): boolean {
    return this.#observers.has(folderId);
  }

  stop(folderId: string): void {
    this.#observers.get(folderId)?.disconnect();
    this.#observers.delete(folderId);
  }

  hear(folderId: string, records: ChangeRecord[]): void {
    for (const { type, relativePathComponents, relativePathMovedFrom } of records) {
      if (type === 'errored') this.stop(folderId);
      this.#note(folderId, relativePathComponents);
      if (relativePathMovedFrom) this.#note(folderId, relativePathMovedFrom);
    }
  }

  #note(folderId: string, names: string[]): void {
    const path = `/${names.join('/')}`;
    const kind = kindOfFile(fileBehindStub(path) ?? path);
    // Obsidian rewrites its own files at nearly every click.
    if (kind === 'hidden' && !(path.includes('/.obsidian') && isWorthEntering(path))) return;
    if (kind === 'note' && !fileBehindStub(path)) {
      this.#edits.set(folderId, (this.#edits.get(folderId) ?? new Map<string, string[]>()).set(path, names));
    } else this.#areAllNotes = false;
    this.#firstAt ??= Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.#tell(),
      Math.min(QUIET_MS, this.#firstAt + LONGEST_WAIT_MS - Date.now()),
    );
  }

  #tell(): void {
    const edits = new Map([...this.#edits].map(([id, files]) => [id, [...files.values()]]));
    const areAllNotes = this.#areAllNotes;
    [this.#edits, this.#areAllNotes, this.#firstAt] = [new Map(), true, null];
    this.#onChanges(edits, areAllNotes);
  }
}
