import { zipToBlob } from '../../formats/archive/zip-writer.ts';
import { bookPieces } from '../../formats/writers/book.ts';
import { CSV_HEADER, csvRowOf } from '../../formats/writers/csv.ts';
import { jsonLineOf } from '../../formats/writers/json-lines.ts';
import { markdownFiles } from '../../formats/writers/markdown.ts';
import { hasCode } from '../../memory/errors.ts';
import type { Attachment, Memory } from '../../memory/memory.ts';
import type { AttachmentStore } from '../../store/types.ts';
import type { Job } from '../context.ts';
import { printablePicture } from './pictures.ts';

/** Text is handed to the browser in pieces of about this size, so that the worker never holds a whole export. */
const PART_CHARS = 4_000_000;
/** A cancel can arrive only while the worker pauses. */
const PAUSE_EVERY_ENTRIES = 200;

export type ExportFormat = 'markdown' | 'jsonl' | 'csv' | 'book';

export interface Exporting {
  /** Oldest first. */
  memories: Memory[];
  attachments: AttachmentStore;
  locales: readonly string[];
  job: Job;
  /** Collects the names of attachments that could not be read. */
  unreadable: string[];
}

export const WRITERS: Record<ExportFormat, { ending: string; write(exporting: Exporting): Promise<Blob> }> = {
  markdown: {
    ending: '-markdown.zip',
    write: (exporting) =>
      zipToBlob(markdownFiles(watched(exporting.memories, exporting), (file) => openFile(file, exporting))),
  },
  jsonl: {
    ending: '.jsonl',
    write: (exporting) => textBlob(exporting.memories.map(jsonLineOf), 'application/jsonl', exporting),
  },
  csv: {
    ending: '.csv',
    write: (exporting) => textBlob([CSV_HEADER, ...exporting.memories.map(csvRowOf)], 'text/csv', exporting),
  },
  book: {
    ending: '-book.html',
    write(exporting) {
      const { memories, locales } = exporting;
      const [journal = '', ...others] = new Set(memories.map((memory) => memory.journal));
      const title = others.length === 0 ? journal : 'Diary';
      const pieces = bookPieces(memories, {
        title,
        locales,
        pictureOf: (file) => pictureOf(file, exporting),
      });
      return textBlob(pieces, 'text/html', exporting);
    },
  },
};

async function* watched<T>(
  items: Iterable<T> | AsyncIterable<T>,
  { job, memories }: Exporting,
): AsyncGenerator<T> {
  let done = 0;
  for await (const item of items) {
    if (done % PAUSE_EVERY_ENTRIES === 0) await new Promise((resume) => setTimeout(resume));
    job.signal.throwIfAborted();
    job.report({ label: 'Exporting', done: done++, total: memories.length });
    yield item;
  }
}

async function textBlob(
  pieces: Iterable<string> | AsyncIterable<string>,
  type: string,
  exporting: Exporting,
): Promise<Blob> {
  const parts: Blob[] = [];
  let pending = '';
  for await (const piece of watched(pieces, exporting)) {
    pending += piece;
    if (pending.length < PART_CHARS) continue;
    parts.push(new Blob([pending]));
    pending = '';
  }
  return new Blob([...parts, pending], { type });
}

/** Reads a file through once, since a ZIP cannot take back a member that fails halfway. */
async function openFile(
  file: Attachment,
  { attachments, unreadable }: Exporting,
): Promise<ReadableStream<Uint8Array> | null> {
  try {
    await (await attachments.stream(file.id)).pipeTo(new WritableStream());
    return await attachments.stream(file.id);
  } catch (error) {
    if (!hasCode(error, 'not-found') && !hasCode(error, 'damaged')) throw error;
    unreadable.push(file.name);
    return null;
  }
}

async function pictureOf(file: Attachment, exporting: Exporting): Promise<string | null> {
  const stream = file.mediaType.startsWith('image/') ? await openFile(file, exporting) : null;
  return stream && printablePicture(await new Response(stream).blob());
}
