import { type ReactNode, Suspense } from 'react';
import { showsAsTyped, type Written } from '../../diary/markup.ts';
import type { Span } from '../../diary/memory.ts';
import type { Mark } from '../../engine/contract.ts';
import { classes } from './classes.ts';
import styles from './Excerpt.module.css';
import { lazyPart } from './lazy-part.ts';
import { Marked } from './Marked.tsx';
import { excerptOf } from './plain-text.ts';

export interface ExcerptProps {
  /** The entry's whole text; `passage` and `marks` are offsets into it. */
  written: Written;
  /** Without one, the entry's first lines are shown. */
  passage?: Span;
  marks?: readonly Mark[];
}

const BlockExcerpt = lazyPart(async () => (await import('./BlockExcerpt.tsx')).BlockExcerpt);
const CODE_TABLE_OR_CALLOUT = /```|~~~|-\s?\||> ?\[!/;

export function Excerpt(props: ExcerptProps): ReactNode {
  const { written, passage, marks } = props;
  const plain = (
    <p dir="auto" className={classes(styles.excerpt, !passage && styles.opening)}>
      <Marked pieces={excerptOf(written, passage, marks)} />
    </p>
  );
  const hasBlocks = ('note' in written || CODE_TABLE_OR_CALLOUT.test(written.text)) && !showsAsTyped(written);
  return hasBlocks ? (
    <Suspense fallback={plain}>
      <BlockExcerpt {...props} />
    </Suspense>
  ) : (
    plain
  );
}
