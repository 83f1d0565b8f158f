import { DiaryError, hasCode, messageOf } from '../../base/errors.ts';
import type { WallClock } from '../../diary/when.ts';
import type { SourceFile } from '../archive/source-file.ts';
import type { WrittenDate } from '../dates/date-text.ts';
import { findOrder, wallClockOf } from '../dates/order.ts';
import { refusal } from '../refusal.ts';
import type { Format, Reading, ReadOptions, ReadWatcher } from '../types.ts';
import type { Document } from './document.ts';
import { draftOf, type Entry } from './draft.ts';
import type { FileFinder } from './file-index.ts';

/** Reading keeps the worker busy, and a save, a search or a cancel can get through only when it pauses. */
const PAUSE_EVERY_MS = 10;

export interface Reader {
  format: Format;
  recognises(document: Document): Promise<boolean> | boolean;
  /** Given all the files that it recognised. */
  read(documents: Document[], context: ReadContext): Promise<void>;
}

/** Turns a date into a moment. One that is written but unreadable gives null, and a warning that says where. */
export type DateResolver = (date: WrittenDate | null, where: string, written?: string) => WallClock | null;

/** What readers share, and where they put what they find. */
export class ReadContext {
  readonly options: ReadOptions;
  readonly files: FileFinder;
  readonly reading: Reading = {
    formats: [],
    drafts: [],
    origins: [],
    skipped: [],
    warnings: [],
    missing: [],
    question: null,
    tables: [],
  };
  /** Why whole files were refused. */
  readonly failures: DiaryError[] = [];
  /** From a vault's settings: each gives the day of a daily note by its path. */
  readonly nameDaters: ((path: string) => WrittenDate | null)[] = [];
  /** Stamped on the entries that are added. */
  format: Format = { id: '', label: '' };
  readonly #watcher: ReadWatcher;
  readonly #claimed = new Set<SourceFile>();
  #lastPauseAt = Date.now();

  constructor(files: FileFinder, options: ReadOptions, watcher: ReadWatcher) {
    this.files = files;
    this.options = options;
    this.#watcher = watcher;
  }

  add(document: Document, where: string, entry: Entry): void {
    const draft = draftOf(entry, this.format.id, document.path);
    for (const { file } of draft.attachments) this.#claimed.add(file);
    for (const name of draft.missing) this.reading.missing.push({ where, why: name });
    // An entry whose photos are missing keeps its day and place, and a fuller export can supply them later.
    const isAwaited = draft.missing.length > 0 && draft.kind === 'entry';
    if (draft.text === '' && draft.attachments.length === 0 && !isAwaited && !entry.isExact) {
      this.skip(where, draft.missing.length > 0 ? 'It is only a file, which is missing.' : 'It is blank.');
      return;
    }
    if (!this.reading.formats.includes(this.format)) this.reading.formats.push(this.format);
    this.reading.drafts.push(draft);
    if (!entry.isExact) this.reading.origins.push({ draft, path: document.path, where });
  }

  skip(where: string, why: string): void {
    this.reading.skipped.push({ where, why });
  }

  warn(where: string, why: string): void {
    this.reading.warnings.push({ where, why });
  }

  /** Keeps later readers from files that only repeat what has been read. */
  claim(isRepeat: (file: SourceFile) => boolean): void {
    for (const file of this.files.all)
      if (!this.#claimed.has(file) && isRepeat(file)) this.#claimed.add(file);
  }

  isClaimed(file: SourceFile): boolean {
    return this.#claimed.has(file);
  }

  /** Settles day and month once for all of a file's dates, leaving a question if they do not say. */
  settleDates(source: string, dates: (WrittenDate | null)[], { isChronological = false } = {}): DateResolver {
    const found = findOrder(
      dates.filter((date) => date !== null),
      isChronological,
    );
    const order = typeof found === 'string' ? found : this.options.dayOrder;
    if (typeof found !== 'string') this.reading.question ??= { where: source, examples: found };
    return (date, where, written = date?.written ?? '') => {
      const when = date && wallClockOf(date, order);
      if (when === null && written.trim() !== '') this.warnUndated(where, written);
      return when;
    };
  }

  /** The same for things that each have a date. */
  settleDatesOf(source: string, dated: readonly { date: WrittenDate | null }[]): DateResolver {
    return this.settleDates(
      source,
      dated.map(({ date }) => date),
    );
  }

  warnUndated(where: string, written: string): void {
    this.warn(where, `“${written.trim().slice(0, 60)}” cannot be read as a date, so the entry is undated.`);
  }

  /** Reads files one by one. A file that fails gives no entries at all, and the rest go on. */
  async eachDocument(
    documents: Document[],
    read: (document: Document) => Promise<void> | void,
  ): Promise<void> {
    for (const document of documents) {
      // An earlier file may have turned out to have this one as an attachment.
      if (this.isClaimed(document.file)) continue;
      const { drafts, origins, skipped, warnings, missing } = this.reading;
      const marks = [drafts, origins, skipped, warnings, missing].map((list) => ({
        list,
        length: list.length,
      }));
      try {
        await read(document);
        if (document.doubt) this.warn(document.path, document.doubt);
      } catch (error) {
        for (const { list, length } of marks) list.length = length;
        this.fail(document, error);
      }
      this.#claimed.add(document.file);
      document.release();
      await this.pause();
    }
  }

  /** Reads a file's entries one by one, so that a bad one is listed and the rest go on. */
  async eachEntry<T>(
    document: Document,
    items: readonly T[],
    read: (item: T, where: string, index: number) => Entry | string | null,
    placeOf: (item: T, index: number) => string = (_, index) => `entry ${index + 1}`,
  ): Promise<void> {
    for (const [index, item] of items.entries()) {
      const where = `${document.name}, ${placeOf(item, index)}`;
      try {
        const result = read(item, where, index);
        if (typeof result === 'string') this.skip(where, result);
        else if (result) this.add(document, where, result);
      } catch (error) {
        this.skip(where, messageOf(error));
      }
      await this.pause();
    }
  }

  fail(document: Document, error: unknown): void {
    this.#watcher.signal?.throwIfAborted();
    if (hasCode(error, 'cancelled')) throw error;
    const failure =
      error instanceof DiaryError
        ? error
        : refusal(`“${document.name}” could not be read: ${messageOf(error)}`, error);
    this.failures.push(failure);
    this.skip(document.path, failure.message);
    this.#claimed.add(document.file);
  }

  async pause(): Promise<void> {
    if (Date.now() - this.#lastPauseAt > PAUSE_EVERY_MS) {
      this.#watcher.onProgress?.(this.reading.drafts.length);
      await (this.#watcher.giveWay?.() ?? new Promise((resume) => setTimeout(resume)));
      this.#lastPauseAt = Date.now();
    }
    this.#watcher.signal?.throwIfAborted();
  }
}

/** The `read` of a format whose files each stand alone. */
export function perDocument(
  read: (document: Document, context: ReadContext) => Promise<void>,
): Reader['read'] {
  return (documents, context) => context.eachDocument(documents, (document) => read(document, context));
}
