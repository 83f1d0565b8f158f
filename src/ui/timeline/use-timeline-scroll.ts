import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { cardAt, clampStretch, type Rows, STRETCH_ROWS, sectionIndexAt, stretchFor } from './rows.ts';

/** Fixed heights mean that nothing shifts as text arrives, and that any row's place is known unseen. */
export const CARD_REM = 8.25;
export const HEADING_REM = 3.5;
const OVERSCAN_ROWS = 8;

export interface TimelineScroll {
  listRef: RefObject<HTMLDivElement | null>;
  /** The rows to render. */
  shown: number[];
  /** The row at the top of the window. */
  topRow: number;
  /** A CSS length, with room at the end for the last heading to reach the top of the window. */
  height: string;
  /** In pixels: the part of the list above the rendered rows. */
  gapAbove: number;
  jumpTo: (row: number) => void;
}

interface Geometry {
  listTop: number;
  remPx: number;
}

/** Measured again whenever the page's layout changes, since notices come and go above the list. */
function useGeometry(list: RefObject<HTMLElement | null>): Geometry {
  const [listTop, setListTop] = useState(0);
  const [remPx, setRemPx] = useState(16);
  useLayoutEffect(() => {
    function measure(): void {
      setListTop(Math.round((list.current?.getBoundingClientRect().top ?? 0) + scrollY));
      setRemPx(Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(document.body);
    return () => observer.disconnect();
  }, [list]);
  return { listTop, remPx };
}

/** How far a row lies below the first of all. */
function offsetRem(rows: Rows, row: number): number {
  const headingsAbove = sectionIndexAt(rows, row) + (cardAt(rows, row) === null ? 0 : 1);
  return headingsAbove * HEADING_REM + (row - headingsAbove) * CARD_REM;
}

/**
 * Scrolls the window through the rows. `stretch` is the first row that the page holds, and `coveredRem`
 * how much of the list's end lies under a bar.
 */
export function useTimelineScroll(
  rows: Rows,
  stretch: number,
  setStretch: (row: number) => void,
  coveredRem: number,
): TimelineScroll {
  const listRef = useRef<HTMLDivElement>(null);
  const pendingScrollY = useRef<number | null>(null);
  const { listTop, remPx } = useGeometry(listRef);
  const start = clampStretch(rows, stretch);

  // oxlint-disable-next-line react/incompatible-library -- a warning for the React Compiler, which is not used
  const virtualizer = useWindowVirtualizer({
    count: Math.min(STRETCH_ROWS, rows.count),
    estimateSize: (index) => (cardAt(rows, start + index) === null ? HEADING_REM : CARD_REM) * remPx,
    // The virtualizer works out the sizes again whenever this function changes.
    getItemKey: useCallback(
      (index: number) => `${remPx} ${cardAt(rows, start + index) ?? `h${index}`}`,
      [rows, start, remPx],
    ),
    scrollMargin: listTop,
    overscan: OVERSCAN_ROWS,
  });
  const items = virtualizer.getVirtualItems();
  const topRow =
    start + (virtualizer.getVirtualItemForOffset((virtualizer.scrollOffset ?? 0) + 1)?.index ?? 0);
  const pixelsBetween = (from: number, to: number): number =>
    (offsetRem(rows, to) - offsetRem(rows, from)) * remPx;

  function moveTo(nextStart: number, top: number): void {
    if (nextStart === start) return scrollTo({ top });
    pendingScrollY.current = top;
    setStretch(nextStart);
  }

  function jumpTo(row: number): void {
    const nextStart = stretchFor(rows, start, row);
    moveTo(nextStart, row === 0 ? 0 : listTop + pixelsBetween(nextStart, row));
  }

  useLayoutEffect(() => {
    if (pendingScrollY.current === null) return;
    scrollTo({ top: pendingScrollY.current });
    pendingScrollY.current = null;
    // The browser's own event comes a frame later, after the wrong rows have been painted.
    dispatchEvent(new Event('scroll'));
  }, [start]);

  // Only once a scroll has come to rest: moving the stretch would stop a fling, or undo a restored position.
  const wasScrolling = useRef(false);
  useEffect(() => {
    const hasStopped = wasScrolling.current && !virtualizer.isScrolling;
    wasScrolling.current = virtualizer.isScrolling;
    const nextStart = stretchFor(rows, start, topRow);
    if (hasStopped && nextStart !== start) moveTo(nextStart, scrollY - pixelsBetween(start, nextStart));
  });

  const lastHeading = rows.sections.at(-1)?.firstRow ?? 0;
  const isEndInStretch = lastHeading > 0 && lastHeading < start + STRETCH_ROWS;
  const roomAtEnd = isEndInStretch
    ? `${pixelsBetween(start, lastHeading)}px + 100dvh - var(--room-below) + 1px`
    : '0px';

  return {
    listRef,
    shown: items.map((item) => start + item.index),
    topRow,
    height: `max(${virtualizer.getTotalSize()}px + ${coveredRem}rem, ${roomAtEnd})`,
    gapAbove: (items[0]?.start ?? listTop) - listTop,
    jumpTo,
  };
}
