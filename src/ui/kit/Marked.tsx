import type { ReactNode } from 'react';
import type { Mark } from '../../engine/contract.ts';
import styles from './Excerpt.module.css';
import type { Piece } from './plain-text.ts';

export function Marked({ pieces }: { pieces: Piece<Mark>[] }): ReactNode {
  return pieces.map(({ text, mark }, index) =>
    mark ? (
      <mark key={index} data-axis={mark.axis} className={styles[mark.kind]}>
        {text}
      </mark>
    ) : (
      text
    ),
  );
}
