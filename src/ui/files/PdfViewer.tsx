import { ChevronLeft, ChevronRight, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Attachment, Span } from '../../diary/memory.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { IconButton } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { DownloadButton } from '../kit/FileNote.tsx';
import { Failed, Loading } from '../kit/States.tsx';
import { useDebounced } from '../kit/use-debounced.ts';
import styles from './files.module.css';
import { PdfPage } from './PdfPage.tsx';
import { ReadWords } from './ReadWords.tsx';
import { useFileTexts } from './use-file-texts.ts';

/** Pages that are only passed on the way are not drawn. */
const TURNING_MS = 120;

interface PdfViewerProps {
  file: Attachment;
  firstPage?: number;
  /** In the text of the first page. */
  marked?: Span;
  onClose: () => void;
}

export function PdfViewer({ file, firstPage = 1, marked, onClose }: PdfViewerProps): ReactNode {
  const [typed, setTyped] = useState(String(firstPage));
  const [isEnlarged, setEnlarged] = useState(false);
  const [pageCount, setPageCount] = useState<number>();
  const page = Math.max(1, Math.min(Math.floor(Number(typed)) || 1, pageCount ?? Infinity));
  const drawn = useDebounced(page, TURNING_MS);
  const query = useEngineQuery({
    key: ['pdf-page', file.id, drawn],
    topics: [],
    load: () => engine.files.pdfPage(file.id, drawn),
    keepPrevious: true,
  });
  const shown = query.data;
  if (shown && shown.pageCount !== pageCount) setPageCount(shown.pageCount);
  const scan = useFileTexts(file.id)
    ?.find(({ by }) => by === 'pictures')
    ?.parts.find((part) => part.page === shown?.page);
  const found = shown?.page === firstPage ? marked : undefined;
  const isInScan = found && shown && found.end > shown.text.length;
  const turn = (step: number) => (): void =>
    setTyped(String(Math.max(1, Math.min(page + step, pageCount ?? 1))));

  return (
    <Dialog title={file.name} width="wide" onClose={onClose}>
      <div className={styles.tools}>
        <IconButton icon={ChevronLeft} label="Previous page" aria-disabled={page === 1} onClick={turn(-1)} />
        <label>
          Page{' '}
          <input
            inputMode="numeric"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onBlur={() => setTyped(String(page))}
          />
          {pageCount !== undefined && ` of ${pageCount}`}
        </label>
        <IconButton
          icon={ChevronRight}
          label="Next page"
          aria-disabled={page === pageCount}
          onClick={turn(1)}
        />
        <IconButton
          icon={isEnlarged ? ZoomOut : ZoomIn}
          label={isEnlarged ? 'Fit the page' : 'Enlarge the page'}
          className={styles.zoom}
          onClick={() => setEnlarged(!isEnlarged)}
        />
        <DownloadButton attachment={file} isIcon />
      </div>
      {query.error ? (
        <Failed title="This cannot be shown here" error={query.error} onRetry={query.refetch} />
      ) : shown ? (
        <>
          <PdfPage shown={shown} marked={isInScan ? undefined : found} isEnlarged={isEnlarged} />
          {scan ? (
            <ReadWords
              summary="Words read from this page by machine"
              text={scan.text}
              marked={isInScan ? found : undefined}
            />
          ) : (
            <ReadWords summary="The text of this page" text={shown.text} />
          )}
        </>
      ) : (
        <Loading>Opening…</Loading>
      )}
    </Dialog>
  );
}
