import type { TextPart } from '../diary/file-text.ts';
import type { Memory } from '../diary/memory.ts';
import type { SourceFile } from './archive/source-file.ts';

/** A file as the user handed it over. Inside a dropped folder, its path begins with the folder's name. */
export interface InputFile {
  path: string;
  blob: Blob;
}

export interface DraftAttachment {
  name: string;
  mediaType: string;
  file: SourceFile;
  /** From this app's own export. */
  transcript?: TextPart[];
}

/** A memory as read from a file, before it is stored. Its text names attachment N as `attachment:draft-N`. */
export interface Draft
  extends Omit<Memory, 'id' | 'attachments' | 'source' | 'revision' | 'createdAt' | 'editedAt'> {
  format: string;
  /** The id that the other app gave it, or else where it stood: its file and date. */
  sourceId: string;
  /** True for an app's own id. Any other may belong to a different entry in a different file. */
  isIdUnique: boolean;
  /** ISO instants, where the file gives them. */
  createdAt: string | null;
  editedAt: string | null;
  attachments: DraftAttachment[];
  /** Names of attachments that the export mentions and does not hold. */
  missing: string[];
}

/** A draft, and where it stood. */
export interface Origin {
  draft: Draft;
  path: string;
  where: string;
}

export interface Remark {
  where: string;
  why: string;
}

export type DayOrder = 'day-first' | 'month-first';

/** Dates that can be read either way round, each with both readings as `YYYY-MM-DD`. */
export interface OrderQuestion {
  where: string;
  examples: { written: string; dayFirst: string; monthFirst: string }[];
}

export type ColumnRole =
  | 'text'
  | 'title'
  | 'date'
  | 'time'
  | 'year'
  | 'month'
  | 'day'
  | 'place'
  | 'latitude'
  | 'longitude'
  | 'people'
  | 'author'
  | 'tags'
  | 'starred'
  | 'journal'
  | 'other';

/** How the columns of a spreadsheet were understood. */
export interface TableGuess {
  path: string;
  columns: { name: string; example: string; role: ColumnRole }[];
}

/** The user's answers and corrections. */
export interface ReadOptions {
  /** Applies only to files whose own dates leave the order open. */
  dayOrder?: DayOrder;
  /** A role for each column, by the spreadsheet's path. */
  columns?: Record<string, ColumnRole[]>;
  /** For a linked folder: links between notes are kept, and front matter is listed under the text. */
  isLinked?: boolean;
}

export interface ReadWatcher {
  signal?: AbortSignal;
  onProgress?(entriesRead: number): void;
  /** Awaited every few milliseconds, to let more urgent work in. */
  giveWay?(): Promise<void>;
}

export interface Format {
  id: string;
  label: string;
}

/** All that an import would bring in. */
export interface Reading {
  formats: Format[];
  drafts: Draft[];
  /** For each draft but those of this app's own exports. */
  origins: Origin[];
  skipped: Remark[];
  /** Imported, but worth a look. */
  warnings: Remark[];
  /** Attachments that are mentioned and not there; `why` is the file's name. */
  missing: Remark[];
  /** Until `dayOrder` answers this, the drafts' dates are provisional and must not be stored. */
  question: OrderQuestion | null;
  tables: TableGuess[];
}
