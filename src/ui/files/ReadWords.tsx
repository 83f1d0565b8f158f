import { type ReactNode, useCallback } from 'react';
import type { Span } from '../../diary/memory.ts';
import styles from './files.module.css';

interface ReadWordsProps {
  summary: string;
  text: string | undefined;
  /** It starts open, at these words. */
  marked?: Span;
}

/** A page's or a picture's words as text, to be selected or read aloud. */
export function ReadWords({ summary, text, marked }: ReadWordsProps): ReactNode {
  const reveal = useCallback((mark: HTMLElement | null) => {
    const box = mark?.parentElement;
    if (box) requestAnimationFrame(() => box.scrollTo({ top: mark.offsetTop - box.clientHeight / 4 }));
  }, []);
  if (!text) return null;
  const { start = text.length, end = text.length } = marked ?? {};
  return (
    <details className={styles.words} open={marked !== undefined}>
      <summary>{summary}</summary>
      <p dir="auto" tabIndex={0}>
        {text.slice(0, start)}
        {marked && <mark ref={reveal}>{text.slice(start, end)}</mark>}
        {text.slice(end)}
      </p>
    </details>
  );
}
