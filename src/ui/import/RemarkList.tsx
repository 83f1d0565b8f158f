import type { ReactNode } from 'react';
import type { Remarks } from '../../engine/contract.ts';
import { formatNumber } from '../kit/format.ts';
import styles from './Import.module.css';

/** A longer list starts folded away. */
const MOST_SHOWN_OPEN = 8;

export function RemarkList({
  remarks,
  summary,
}: {
  remarks: Remarks;
  summary: (count: number) => string;
}): ReactNode {
  const { count, shown } = remarks;
  if (count === 0) return null;
  return (
    <details className={styles.details} open={count <= MOST_SHOWN_OPEN}>
      <summary>{summary(count)}</summary>
      <ul className={styles.remarks}>
        {shown.map(({ where, why }, index) => (
          <li key={index}>
            <bdi>{where}</bdi>: {why}
          </li>
        ))}
        {count > shown.length && <li>and {formatNumber(count - shown.length)} more</li>}
      </ul>
    </details>
  );
}
