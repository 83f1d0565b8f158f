import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { clampStretch, offsetsOf, type Rows, STRETCH_ROWS, stretchFor } from './rows.ts';
import type { Geometry } from './use-geometry.ts';

export interface Stretch {
  /** The first row that the page holds; see `STRETCH_ROWS`. */
  stretch: number;
  onStretchChange: (row: number) => void;
}

export interface ScrolledRows extends Stretch {
  rows: Rows;
  /** Known unseen, so that nothing shifts as text arrives and any row has its place. Keep its identity. */
  rowRem: (position: number) => number;
  geometry: Geometry;
  /** How many rows to render beyond each edge of the window. */
  overscan: number;
  /** How much of the list's end lies under a bar. */
  coveredRem?: number;
}

export interface TimelineScroll {
  /** The rows to render, with their heights in pixels. */
  shown: { row: number; size: number }[];
  /** The row at the top of the window. */
  topRow: number;
  /** A CSS length, with room at the end for the last heading to reach the top of the window. */
  height: string;
  /** In pixels: the part of the list above the rendered rows. */
  gapAbove: number;
  jumpTo: (row: number) => void;
}

/** Scrolls the window through the rows. */
export function useTimelineScroll(list: ScrolledRows): TimelineScroll {
  const { rows, rowRem, overscan, stretch, onStretchChange: setStretch, coveredRem = 0 } = list;
  const { listTop, remPx } = list.geometry;
  const pendingScrollY = useRef<number | null>(null);
  const offsets = useMemo(() => offsetsOf(rows, rowRem), [rows, rowRem]);
  const pixelsBetween = (from: number, to: number): number =>
    ((offsets[to] ?? 0) - (offsets[from] ?? 0)) * remPx;
  const start = clampStretch(rows, stretch);

  // oxlint-disable-next-line react/incompatible-library -- a warning for the React Compiler, which is not used
  const virtualizer = useWindowVirtualizer({
    count: Math.min(STRETCH_ROWS, rows.count),
    estimateSize: (index) => pixelsBetween(start + index, start + index + 1),
    // The virtualizer works out the sizes again whenever this function changes.
    getItemKey: useCallback((index: number) => `${remPx} ${offsets[start + index]}`, [offsets, start, remPx]),
    scrollMargin: listTop,
    overscan,
  });
  const items = virtualizer.getVirtualItems();
  const topRow =
    start + (virtualizer.getVirtualItemForOffset((virtualizer.scrollOffset ?? 0) + 1)?.index ?? 0);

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
    shown: items.map(({ index, size }) => ({ row: start + index, size })),
    topRow,
    height: `max(${virtualizer.getTotalSize()}px + ${coveredRem}rem, ${roomAtEnd})`,
    gapAbove: (items[0]?.start ?? listTop) - listTop,
    jumpTo,
  };
}
