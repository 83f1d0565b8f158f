import { detailsOf } from './details.ts';
import { type FileReaderName, type FileText, wordsOfPart } from './file-text.ts';
import { FILE_LINK } from './markup.ts';
import type { Attachment, Memory, Span } from './memory.ts';

/** Where words come from that are not the entry's own text. */
export interface Origin {
  by: FileReaderName | 'name' | 'caption' | 'detail';
  /** Absent for the last three, which are labels. */
  file?: Attachment;
  page?: number;
  seconds?: number;
}

/** Plain text that is searched as part of an entry: a page of its PDF, a picture's writing, a transcript. */
export interface Annex {
  origin: Origin;
  text: string;
  /** For a recording, where each stretch begins in the text and in time. */
  moments?: { offset: number; seconds: number }[];
}

/** A memory as the index is given it. */
export interface Searchable extends Memory {
  fileTexts?: FileText[];
}

/** A memory, or with `annex` a stand-in for it whose text is that annex's. A stand-in must never be saved. */
export interface Sheet extends Memory {
  annex?: Annex;
}

/** The stretches of a recording make one text, since a sentence may run over several. */
export function annexesOfFile(file: Attachment, { by, parts }: FileText): Annex[] {
  if (parts[0]?.start === undefined) {
    return parts.map((part) => ({
      origin: { by, file, ...(part.page !== undefined && { page: part.page }) },
      text: wordsOfPart(part),
    }));
  }
  let text = '';
  const moments = parts.map((part) => {
    const offset = text.length;
    text += `${wordsOfPart(part)} `;
    return { offset, seconds: part.start ?? 0 };
  });
  return [{ origin: { by, file }, text, moments }];
}

function annexesOf({ attachments, fileTexts = [] }: Searchable): Annex[] {
  return attachments
    .flatMap((file) =>
      fileTexts.filter(({ fileId }) => fileId === file.id).flatMap((text) => annexesOfFile(file, text)),
    )
    .filter(({ text }) => text.trim() !== '');
}

/**
 * File names, imported details, and the captions that plain text hides. They are found by their words, as the
 * title and the tags are: embedded, every rainy day and every IMG_0001.jpg would look alike.
 */
export function labelsOf(memory: Memory): Annex[] {
  const links =
    memory.markup === 'plain' && memory.attachments.length > 0 ? [...memory.text.matchAll(FILE_LINK)] : [];
  return [
    ...memory.attachments.map(({ name }): Annex => ({ origin: { by: 'name' }, text: name })),
    ...links.map(([, caption = '']): Annex => ({ origin: { by: 'caption' }, text: caption })),
    ...detailsOf(memory).map(
      ({ name, text }): Annex => ({ origin: { by: 'detail' }, text: `${name}: ${text}` }),
    ),
  ];
}

export function plainMemory({ fileTexts: _fileTexts, ...memory }: Searchable): Memory {
  return memory;
}

export function sheetOf(memory: Memory, annex: Annex | undefined): Sheet {
  return annex ? { ...memory, text: annex.text, markup: 'plain', title: null, annex } : memory;
}

/** The memory and then each annex. The index counts offsets through them all, with one step between two. */
export function sheetsOf(searchable: Searchable): { sheet: Sheet; offset: number }[] {
  const memory = plainMemory(searchable);
  let next = 0;
  return [undefined, ...annexesOf(searchable)].map((annex) => {
    const sheet = sheetOf(memory, annex);
    const offset = next;
    next += sheet.text.length + 1;
    return { sheet, offset };
  });
}

/** Print or a label, as against what the diary's author wrote or said. Its dates and doings may be anyone's. */
export function isDocument({ annex }: Sheet): boolean {
  return annex !== undefined && annex.origin.by !== 'speech';
}

export function shifted<T extends Span>(span: T, by: number): T {
  return { ...span, start: span.start + by, end: span.end + by };
}

/** The sheet that one of the index's spans lies in, and the span in that sheet's text. */
export function locate(searchable: Searchable, { start, end }: Span): { sheet: Sheet; span: Span } {
  const { sheet = searchable, offset = 0 } =
    sheetsOf(searchable).findLast((each) => each.offset <= start) ?? {};
  return { sheet, span: shifted({ start, end }, -offset) };
}

/** For a recording, with the moment at which the words at an offset are spoken. */
export function originAt({ origin, moments }: Annex, offset: number): Origin {
  const moment = moments?.findLast((each) => each.offset <= offset);
  return moment ? { ...origin, seconds: moment.seconds } : origin;
}
