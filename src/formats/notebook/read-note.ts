import { uniq } from 'es-toolkit';
import type { Note } from '../../diary/note.ts';
import { linkName, targetsIn } from '../../diary/note-links.ts';
import { type Bytes, type SourceFile, sourceFile, streamOfBytes } from '../archive/source-file.ts';
import type { WrittenDate } from '../dates/date-text.ts';
import { nameDater } from '../dates/name-format.ts';
import { wallClockOf } from '../dates/order.ts';
import { dateInPath } from '../dates/path-date.ts';
import { baseName, withoutExtension } from '../paths.ts';
import { markdownNotes, textNotes } from '../readers/notes.ts';
import { org } from '../readers/org.ts';
import { openDocument, word } from '../readers/word.ts';
import { Attachments } from '../reading/attachments.ts';
import { type DateResolver, ReadContext } from '../reading/context.ts';
import { Document } from '../reading/document.ts';
import { draftOf } from '../reading/draft.ts';
import type { FileIndex } from '../reading/file-index.ts';
import { blocksIn } from '../text/note-syntax.ts';
import { unlinked } from '../text/properties.ts';
import { namesOf } from '../text/values.ts';
import type { DayOrder, Draft, Reading } from '../types.ts';
import { addressOf, appAt, type Notebook, pageNameOf } from './notebook.ts';

const READERS = [org, markdownNotes, word, openDocument, textNotes];
const OUTLINE_ALIASES = /^[ \t]*(?:- )?alias(?:es)?::(.*)$/im;
const OUTLINE_TITLE = /^(?:- )?title::(.*)$|^#\+title:(.*)$/im;

export interface NoteDraft extends Pick<Note, 'aliases' | 'links' | 'blocks' | 'address'> {
  draft: Draft;
}

/** What one file gives. */
export interface FileReading extends Pick<Reading, 'formats' | 'skipped' | 'warnings' | 'missing'> {
  /** Several for a run of dated entries, and none for a blank file or a template. */
  notes: NoteDraft[];
  /** The links by which it asked for other files. */
  uses: string[];
  /** Its dates that do not say by their form whether the day or the month comes first. */
  openDates: WrittenDate[];
  /** Some of those fit both orders. Unless an order was given, its notes were left undated. */
  needsOrder: boolean;
  /** Why it cannot be understood. */
  failure: string | null;
}

const NOTHING = { formats: [], skipped: [], warnings: [], missing: [], uses: [], openDates: [] };

/** Keeps account of what a reading depended on, beside the file itself. */
class FileContext extends ReadContext {
  readonly openDates: WrittenDate[] = [];

  override settleDates(...[source, dates, options]: Parameters<ReadContext['settleDates']>): DateResolver {
    for (const date of dates) if (date?.isOrderOpen) this.openDates.push(date);
    return super.settleDates(source, dates, options);
  }
}

/** Reads each file of a folder by itself, so that it gives the same whichever others are read with it. */
export class NoteReader {
  readonly #notebook: Notebook;
  readonly #media: FileIndex;
  readonly #dayOrder: DayOrder | undefined;
  readonly #nameDaters: ReadContext['nameDaters'];

  constructor(notebook: Notebook, media: FileIndex, dayOrder: DayOrder | undefined) {
    this.#notebook = notebook;
    this.#media = media;
    this.#dayOrder = dayOrder;
    this.#nameDaters = notebook.nameFormats.map(nameDater);
  }

  async read(path: string, bytes: Bytes): Promise<FileReading> {
    const file = sourceFile(
      path,
      bytes.length,
      () => streamOfBytes(bytes),
      async () => bytes,
    );
    const document = new Document(file, () => {});
    const options = { dayOrder: this.#dayOrder, isLinked: true };
    const uses = new Set<string>();
    const context = new FileContext(this.#media.noting(uses), options, { giveWay: async () => {} });
    context.nameDaters.push(...this.#nameDaters);
    const text = await document.text();
    for (const reader of READERS) {
      if (!(await reader.recognises(document))) continue;
      context.format = reader.format;
      await reader.read([document], context);
      break;
    }
    const { reading, failures, openDates } = context;
    const needsOrder = reading.question !== null;
    const drafts = reading.drafts.map((draft) =>
      needsOrder && !this.#dayOrder ? { ...draft, when: null } : draft,
    );
    return {
      ...reading,
      notes: drafts.map((draft, part) => this.#noteOf(path, draft, part === 0 ? text : '', drafts.length)),
      uses: [...uses],
      openDates,
      needsOrder,
      failure: context.format.id
        ? (failures[0]?.message ?? null)
        : 'It is not text: it is encrypted or damaged.',
    };
  }

  /** A picture or a PDF that no note shows. */
  readLoose(file: SourceFile): FileReading {
    const { path } = file;
    const attachments = new Attachments();
    attachments.add(file, baseName(path));
    const { date } = dateInPath(path);
    const when = date && !date.isOrderOpen ? wallClockOf(date) : null;
    const draft = {
      ...draftOf({ attachments, when }, 'file', path),
      title: withoutExtension(baseName(path)),
    };
    const note = { draft, aliases: [], links: [], blocks: {}, address: addressOf(path, '', this.#notebook) };
    return { ...NOTHING, notes: [note], needsOrder: false, failure: null };
  }

  /** `source` is the file's text for its first note, which stands for the file in links. */
  #noteOf(path: string, draft: Draft, source: string, partCount: number): NoteDraft {
    const fileName = withoutExtension(baseName(path));
    const isLogseq = appAt(path, this.#notebook)?.app === 'logseq';
    const ownName = isLogseq ? OUTLINE_TITLE.exec(source)?.slice(1).join('').trim() : '';
    const pageName = ownName || pageNameOf(path, draft.when, this.#notebook);
    const { aliases, alias } = draft.extra;
    const named = [aliases, alias, unlinked(OUTLINE_ALIASES.exec(source)?.[1] ?? '')].flatMap(namesOf);
    // A note with no words but its name was given that for its text.
    const isOnlyName = !draft.title && draft.text === fileName;
    const isCalledByFile =
      isOnlyName ||
      draft.title === fileName ||
      (!draft.title && (partCount === 1 ? !draft.when : /\p{L}{3}/u.test(fileName)));
    // A note with coordinates and no day of its own is about the place.
    const isPlaceNote =
      draft.place?.name === '' &&
      (draft.when === null || 'created' in draft.extra) &&
      draft.title === fileName;
    const linked = draft.markup ? [] : targetsIn(draft.text).map(linkName);
    return {
      draft: {
        ...draft,
        title: isCalledByFile ? pageName : draft.title && unlinked(draft.title),
        place: isPlaceNote ? { ...draft.place, name: pageName } : draft.place,
        text: isOnlyName ? '' : draft.text,
      },
      aliases: source ? uniq([pageName, ...named.map(unlinked)]).filter((name) => name !== fileName) : [],
      // In Logseq a tag is a link to the page of that name.
      links: uniq([...linked, ...(isLogseq ? draft.tags : [])]).filter(Boolean),
      blocks: blocksIn(source),
      address: addressOf(path, pageName, this.#notebook),
    };
  }
}
