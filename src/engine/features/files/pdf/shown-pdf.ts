import { clamp, debounce } from 'es-toolkit';
import { oneAtATime } from '../../../../base/locks.ts';
import type { EngineContext } from '../../../host/context.ts';
import type { Drawing, PdfDocument } from './document.ts';
import { openPdf } from './open-pdf.ts';
import type { PageText } from './page-text.ts';

/** Sharp on a dense screen at the viewer's width, and legible when enlarged. */
const SHOWN_PIXELS = 3e6;
const KEPT_OPEN_MS = 30_000;

export interface ShownPage extends Drawing, PageText {
  page: number;
  pageCount: number;
}

/** Draws pages for the viewer. The file stays open between two pages, but not once the diary is locked. */
export function createPdfViewing(
  context: EngineContext,
): (fileId: string, page: number) => Promise<ShownPage> {
  const inTurn = oneAtATime();
  let closing = new AbortController();
  let open: { fileId: string; pdf: PdfDocument } | null = null;

  function close(): void {
    closing.abort();
    [closing, open] = [new AbortController(), null];
  }
  const closeSoon = debounce(close, KEPT_OPEN_MS);
  context.listen((topic) => topic === 'lock' && close());

  async function show(fileId: string, asked: number): Promise<ShownPage> {
    const content = await (await context.open()).diary.attachments.open(fileId);
    if (open?.fileId !== fileId) {
      close();
      open = { fileId, pdf: await openPdf(content, closing.signal) };
    }
    const { pdf } = open;
    const page = clamp(asked, 1, pdf.pageCount);
    return {
      page,
      pageCount: pdf.pageCount,
      ...(await pdf.draw(page, SHOWN_PIXELS)),
      ...(await pdf.text(page)),
    };
  }

  return (fileId, page) =>
    inTurn(async () => {
      closeSoon.cancel();
      try {
        return await show(fileId, page);
      } catch (error) {
        close();
        throw error;
      } finally {
        closeSoon();
      }
    });
}
