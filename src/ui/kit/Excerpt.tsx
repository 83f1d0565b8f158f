import type { ReactNode } from 'react';
import type { Written } from '../../diary/markup.ts';
import type { Span } from '../../diary/memory.ts';
import type { Mark } from '../../engine/contract.ts';
import { classes } from './classes.ts';
import styles from './Excerpt.module.css';
import { excerptOf } from './plain-text.ts';

interface ExcerptProps {
  /** The entry's whole text; `passage` and `marks` are offsets into it. */
  written: Written;
  /** Without one, the entry's first lines are shown. */
  passage?: Span;
  marks?: readonly Mark[];
}

export function Excerpt({ written, passage, marks }: ExcerptProps): ReactNode {
  return (
    <p dir="auto" className={classes(styles.excerpt, !passage && styles.opening)}>
      {excerptOf(written, passage, marks).map((piece, index) =>
        piece.mark ? (
          <mark key={index} data-axis={piece.mark.axis} className={styles[piece.mark.kind]}>
            {piece.text}
          </mark>
        ) : (
          piece.text
        ),
      )}
    </p>
  );
}
