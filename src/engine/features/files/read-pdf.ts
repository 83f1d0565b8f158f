import { DiaryError } from '../../../base/errors.ts';
import type { FileJob, Step } from './file-reader.ts';
import { openPdf } from './pdf/open-pdf.ts';

const MOST_PAGES = 500;
/** Four times a close-set page. Beyond that lie maps and tables of figures. */
const MOST_PAGE_CHARACTERS = 20_000;

/** For the fault of a single page, which leaves the others to be read. A `DiaryError` concerns the whole file. */
export function skipPage(error: unknown): null {
  if (error instanceof DiaryError) throw error;
  return null;
}

export const damagedPageNote = (page: number): string => `Page ${page} is damaged, and is not searched.`;

export async function* readPdf({ content, soFar, signal }: FileJob): AsyncGenerator<Step> {
  const pdf = await openPdf(content, signal);
  try {
    const extent = Math.min(pdf.pageCount, MOST_PAGES);
    let note = extent < pdf.pageCount ? `Only its first ${extent} pages are searched.` : soFar.note;
    for (let page = soFar.reached + 1; page <= extent; page++) {
      const read = await pdf.text(page).catch(skipPage);
      const text = read?.text.slice(0, MOST_PAGE_CHARACTERS) ?? '';
      if (!read) note ??= damagedPageNote(page);
      else if (text !== read.text) note ??= `Page ${page} is very full, and only its start is searched.`;
      yield { parts: text === '' ? [] : [{ page, text }], reached: page, extent, note };
    }
  } finally {
    await pdf.close();
  }
}
