import { type RefObject, useLayoutEffect, useRef, useState } from 'react';

/** Where a list lies on the page. */
export interface Geometry {
  listRef: RefObject<HTMLDivElement | null>;
  /** In pixels. */
  listTop: number;
  widthRem: number;
  remPx: number;
}

/** Until the list is measured, which is before it is painted. */
const USUAL_WIDTH_REM = 38;

/** Measured again whenever the page's layout changes, since notices come and go above the list. */
export function useGeometry(): Geometry {
  const listRef = useRef<HTMLDivElement>(null);
  const [listTop, setListTop] = useState(0);
  const [widthRem, setWidthRem] = useState(USUAL_WIDTH_REM);
  const [remPx, setRemPx] = useState(16);
  useLayoutEffect(() => {
    function measure(): void {
      const box = listRef.current?.getBoundingClientRect();
      const px = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setListTop(Math.round((box?.top ?? 0) + scrollY));
      // A hidden list has no width.
      if (box?.width) setWidthRem(box.width / px);
      setRemPx(px);
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  return { listRef, listTop, widthRem, remPx };
}
