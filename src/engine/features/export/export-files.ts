import type { Bytes } from '../../../base/cipher.ts';
import { hasCode } from '../../../base/errors.ts';
import type { Searchable } from '../../../diary/annexes.ts';
import type { Attachment } from '../../../diary/memory.ts';
import { writeZip } from '../../../formats/archive/zip-writer.ts';
import { bookPieces } from '../../../formats/writers/book.ts';
import { CSV_HEADER, csvRowOf } from '../../../formats/writers/csv.ts';
import { jsonLineOf } from '../../../formats/writers/json-lines.ts';
import { markdownFiles } from '../../../formats/writers/markdown.ts';
import type { AttachmentStore } from '../../../store/types.ts';
import type { Job } from '../../host/context.ts';
import { printablePicture } from './pictures.ts';

/** A cancel can arrive only while the worker pauses. */
const PAUSE_EVERY_ENTRIES = 200;

export type ExportFormat = 'markdown' | 'jsonl' | 'csv' | 'book';

export interface Exporting {
  /** Oldest first. */
  memories: Searchable[];
  attachments: AttachmentStore;
  locales: readonly string[];
  job: Job;
  /** Collects the names of attachments that could not be read. */
  unreadable: string[];
  output: WritableStream<Bytes>;
}

interface Writer {
  ending: string;
  type: string;
  write(exporting: Exporting): Promise<void>;
}

export const WRITERS: Record<ExportFormat, Writer> = {
  markdown: {
    ending: '-markdown.zip',
    type: 'application/zip',
    write: (exporting) =>
      writeZip(
        markdownFiles(watched(exporting.memories, exporting), (file) => openFile(file, exporting)),
        exporting.output,
      ),
  },
  jsonl: {
    ending: '.jsonl',
    type: 'application/jsonl',
    write: (exporting) => writeText(exporting.memories.map(jsonLineOf), exporting),
  },
  csv: {
    ending: '.csv',
    type: 'text/csv',
    write: (exporting) => writeText([CSV_HEADER, ...exporting.memories.map(csvRowOf)], exporting),
  },
  book: {
    ending: '-book.html',
    type: 'text/html',
    write(exporting) {
      const { memories, locales } = exporting;
      const [journal = '', ...others] = new Set(memories.map((memory) => memory.journal));
      const title = others.length === 0 ? journal : 'Diary';
      const pieces = bookPieces(memories, {
        title,
        locales,
        pictureOf: (file) => pictureOf(file, exporting),
      });
      return writeText(pieces, exporting);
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

async function writeText(
  pieces: Iterable<string> | AsyncIterable<string>,
  exporting: Exporting,
): Promise<void> {
  const [encoder, writer] = [new TextEncoder(), exporting.output.getWriter()];
  for await (const piece of watched(pieces, exporting)) await writer.write(encoder.encode(piece));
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
