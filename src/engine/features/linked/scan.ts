import { once } from 'es-toolkit';
import { looseFiles } from '../../../formats/archive/loose-files.ts';
import type { SourceFile } from '../../../formats/archive/source-file.ts';
import { findOrder } from '../../../formats/dates/order.ts';
import { LIMITS, sizeText } from '../../../formats/limits.ts';
import { isMedia } from '../../../formats/media-types.ts';
import { readNotebook, whyLeftOut } from '../../../formats/notebook/notebook.ts';
import { type FileReading, NoteReader } from '../../../formats/notebook/read-note.ts';
import { folderOf } from '../../../formats/paths.ts';
import { politeBatches } from '../../../store/db/write-queue.ts';
import type { Job } from '../../host/context.ts';
import type { FolderRecord } from './folders.ts';
import { createHasher, hashOfFile } from './hashes.ts';
import type { Ledger, Line } from './ledger.ts';
import { type Listing, NOT_ON_DEVICE, whyUnreadable } from './listing.ts';

/** On FAT and exFAT a file can change again for this long without its time changing. */
const COARSE_CLOCK_MS = 2000;

/** Notes come first, since they say which pictures and PDFs are loose. */
export type Stage = 'note' | 'loose';

/** A file that is new or changed, as read. */
export interface Arrival extends FileReading {
  scan: Scan;
  path: string;
  file: File;
  hash: string;
}

/** One look at one folder: what has changed since the ledger was written. It stores nothing. */
export class Scan {
  /** Brought up to date as the scan goes. */
  readonly folder: FolderRecord;
  readonly listing: Listing;
  /** Vanished files that the user has yet to answer for. */
  readonly askedAbout: Set<string>;
  /** To be read whatever their stamps say. */
  readonly forced = new Set<string>();
  /** Why each file that could not be read could not. */
  readonly faults = new Map<string, string>();
  readonly #ledger: Ledger;
  readonly #job: Job;
  readonly #startedAt = Date.now();
  /** The files that were read and gave no note. */
  readonly #passed: Map<string, FolderRecord['passed'][number]>;
  readonly #hasCoarseClock = once(() =>
    [...this.listing.files.values()].every(({ file }) => file.lastModified % 1000 === 0),
  );

  constructor(folder: FolderRecord, listing: Listing, ledger: Ledger, job: Job) {
    this.folder = { ...folder, name: listing.name, vanished: [] };
    this.askedAbout = new Set(folder.vanished);
    this.listing = listing;
    this.#ledger = ledger;
    this.#job = job;
    this.#passed = new Map(folder.passed.map((file) => [file.path, file]));
  }

  get known(): ReadonlyMap<string, Line[]> {
    return this.#ledger.filesOf(this.folder.id);
  }

  get passed(): FolderRecord['passed'] {
    return [...this.#passed.values()].filter(({ path }) => this.listing.files.has(path));
  }

  /** Settings that are out of reach stay as they were last read. */
  async readSettings(): Promise<void> {
    const files = this.listing.ofKind('settings').sort(([a], [b]) => (a < b ? -1 : 1));
    const vaults = [...this.listing.vaults].sort();
    const stamp = String([
      ...vaults,
      ...files.map(([path, file]) => `${file.lastModified}:${file.size}:${path}`),
    ]);
    const isAway = [...this.listing.gaps.keys()].some((path) => /\/(?:\.obsidian|logseq)\//.test(path));
    if (stamp === this.folder.notebookStamp || isAway) return;
    const notebook = await readNotebook(
      files.map(([path, blob]) => ({ path, blob })),
      vaults,
    ).catch(() => null);
    if (!notebook) return;
    const { apps, nameFormats } = notebook;
    const notebookKey = (await createHasher())(JSON.stringify([apps, nameFormats])).slice(0, 8);
    Object.assign(this.folder, { notebook, notebookStamp: stamp, notebookKey });
  }

  /** All that a file's notes depend on but its content. It opens with the file's time. */
  stampOf(path: string, { lastModified, size }: File, uses: string[], noteCount: number): string {
    const { notebookKey, dayOrder = '' } = this.folder;
    const shown = this.#shownBy(path, uses).map(
      (used) => used && `${used.path}:${used.size}:${this.listing.files.get(used.path)?.file.lastModified}`,
    );
    return [`${lastModified}:${size}`, notebookKey, dayOrder, noteCount, ...shown].join('|');
  }

  /** Whether the file could still change without its stamp showing it. */
  isUnsettled({ lastModified }: File): boolean {
    return Math.abs(this.#startedAt - lastModified) < COARSE_CLOCK_MS && this.#hasCoarseClock();
  }

  /** The files that should be notes. `notes` are those that may show a picture or a PDF. */
  wanted(stage: Stage, notes: Pick<Line, 'path' | 'uses'>[] = []): Map<string, File> {
    const shown = new Set(
      notes.flatMap(({ path, uses }) => this.#shownBy(path, uses).map((used) => used?.path)),
    );
    const { notebook } = this.folder;
    return new Map(
      this.listing.ofKind(stage).filter(([path]) => !shown.has(path) && !whyLeftOut(path, notebook)),
    );
  }

  /** The known files of a stage that are not among the wanted, or no longer give a note. */
  gone(stage: Stage, wanted: Map<string, File>): string[] {
    const isGone = (path: string): boolean =>
      wanted.has(path) ? this.#passed.get(path)?.isFault === false : !this.listing.isInGap(path);
    return [...this.known.keys()].filter((path) => isGone(path) && isMedia(path) === (stage === 'loose'));
  }

  /** Reads those of the files that have changed. A preview needs no hash of a picture. */
  async read(stage: Stage, files: Map<string, File>, { isPreview = false } = {}): Promise<Arrival[]> {
    const stale = [...files]
      .filter(([path, file]) => this.#isStale(path, file))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    if (stale.length === 0) return [];
    const arrivals = await this.#readAll(stage, stale, isPreview);
    if (this.folder.dayOrder || !arrivals.some(({ needsOrder }) => needsOrder)) return arrivals;
    const found = findOrder(
      arrivals.flatMap(({ openDates }) => openDates),
      false,
    );
    if (typeof found !== 'string') {
      this.folder.question = { where: this.listing.name, examples: found };
      return arrivals;
    }
    Object.assign(this.folder, { dayOrder: found, question: null });
    return this.read(stage, files);
  }

  #shownBy(path: string, uses: string[]): (SourceFile | undefined)[] {
    return uses.map((link) => this.listing.media().findAnywhere(folderOf(path), link));
  }

  #isStale(path: string, file: File): boolean {
    if (this.forced.has(path)) return true;
    const passed = this.#passed.get(path);
    if (passed) return passed.stamp !== this.stampOf(path, file, [], 0);
    const lines = this.known.get(path);
    return !lines || lines.some(({ stamp, uses }) => stamp !== this.stampOf(path, file, uses, lines.length));
  }

  async #readAll(stage: Stage, stale: [string, File][], isPreview: boolean): Promise<Arrival[]> {
    const reader = new NoteReader(this.folder.notebook, this.listing.media(), this.folder.dayOrder);
    const hashOf = await createHasher();
    const sources = looseFiles(stale.map(([path, blob]) => ({ path, blob })));

    const readOne = async (source: SourceFile, file: File): Promise<FileReading & { hash: string }> => {
      if (stage === 'loose')
        return { ...reader.readLoose(source), hash: isPreview ? '' : await hashOfFile(file) };
      if (file.size > LIMITS.documentBytes)
        throw new Error(`it is past the limit of ${sizeText(LIMITS.documentBytes)}.`);
      const bytes = await source.bytes();
      return { ...(await reader.read(source.path, bytes)), hash: hashOf(bytes) };
    };

    const arrivals: Arrival[] = [];
    let done = 0;
    for await (const batch of politeBatches(stale)) {
      for (const [path, file] of batch) {
        this.#job.signal.throwIfAborted();
        this.#job.report({ label: 'Reading', done, total: stale.length });
        const source = sources[done++] as SourceFile;
        this.#passed.delete(path);
        try {
          const reading = await readOne(source, file);
          if (reading.notes.length > 0) arrivals.push({ ...reading, scan: this, path, file });
          else this.#pass(path, file, reading);
        } catch (error) {
          this.faults.set(path, whyUnreadable(error));
        }
      }
    }
    return arrivals;
  }

  #pass(path: string, file: File, { failure, skipped }: FileReading): void {
    // Emptying a note changes its time. A cloud drive that takes the content away leaves the time alone.
    const isAway = file.size === 0 && this.known.get(path)?.[0]?.stamp.startsWith(`${file.lastModified}:`);
    if (isAway) this.faults.set(path, NOT_ON_DEVICE);
    else {
      const stamp = this.isUnsettled(file) ? '' : this.stampOf(path, file, [], 0);
      this.#passed.set(path, {
        path,
        stamp,
        why: failure ?? skipped[0]?.why ?? 'It is blank.',
        isFault: failure !== null,
      });
    }
  }
}
