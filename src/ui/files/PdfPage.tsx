import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';
import type { Span } from '../../diary/memory.ts';
import type { ShownPage } from '../../engine/contract.ts';
import { classes } from '../kit/classes.ts';
import styles from './files.module.css';

const percent = (share: number): string => `${100 * share}%`;

/** Where a span is printed, taking the letters of a stretch to be equally wide. */
function highlightsOf({ boxes }: ShownPage, marked: Span): CSSProperties[] {
  return boxes
    .filter(({ start, end }) => start < marked.end && end > marked.start)
    .map(({ start, end, box: [left, top, width, height] }) => {
      const from = Math.max(0, marked.start - start) / (end - start);
      const to = Math.min(1, (marked.end - start) / (end - start));
      return {
        left: percent(left + from * width),
        top: percent(top),
        width: percent((to - from) * width),
        height: percent(height),
      };
    });
}

interface PdfPageProps {
  shown: ShownPage;
  marked?: Span;
  isEnlarged: boolean;
}

export function PdfPage({ shown, marked, isEnlarged }: PdfPageProps): ReactNode {
  const { picture, width, height, page } = shown;
  const frame = useRef<HTMLDivElement>(null);
  const image = useRef<HTMLImageElement>(null);

  useEffect(() => {
    const url = URL.createObjectURL(picture);
    image.current?.setAttribute('src', url);
    return () => URL.revokeObjectURL(url);
  }, [picture]);

  useEffect(() => {
    const box = frame.current;
    const first = box?.querySelector('span');
    // The dialog has no size until it is shown.
    const request = requestAnimationFrame(() =>
      box?.scrollTo(
        first ? { top: first.offsetTop - box.clientHeight / 3, left: first.offsetLeft - 16 } : { top: 0 },
      ),
    );
    return () => cancelAnimationFrame(request);
  }, [page, isEnlarged]);

  return (
    <div ref={frame} className={styles.frame} tabIndex={0}>
      <div className={classes(styles.sheet, isEnlarged && styles.enlarged)}>
        <img ref={image} width={width} height={height} alt={`Page ${page}`} />
        {marked &&
          highlightsOf(shown, marked).map((style, at) => <span key={at} style={style} data-highlight />)}
      </div>
    </div>
  );
}
