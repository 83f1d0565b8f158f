import type { FileText } from './file-text.ts';
import type { Attachment } from './memory.ts';

/** A scanner's app or a fax adds a line of real text to a page that is otherwise a picture. */
const SCANNED_PAGE_CHARACTERS = 100;

// Chats and some systems give a file no type, or the type of any bytes.
export function isPdf({ mediaType, name }: Attachment): boolean {
  return mediaType === 'application/pdf' || /\.pdf$/i.test(name);
}

export function isPhoto({ mediaType, name }: Attachment): boolean {
  return (
    /^image\/(jpe?g|png|webp|gif|avif|hei[cf])$/.test(mediaType) || /\.(jpe?g|png|webp|hei[cf])$/i.test(name)
  );
}

/** The pages of a PDF that have next to no text of their own, once that has been read. */
export function scannedPages(texts: FileText[]): number[] {
  const { parts = [], reached = 0 } = texts.find(({ by }) => by === 'pdf') ?? {};
  const typeset = new Set(
    parts.filter(({ text }) => text.length >= SCANNED_PAGE_CHARACTERS).map(({ page }) => page),
  );
  return Array.from({ length: reached }, (_, at) => at + 1).filter((page) => !typeset.has(page));
}
