import type { ReactNode } from 'react';
import styles from './ProgressBar.module.css';

interface ProgressBarProps {
  label: string;
  done: number;
  /** Null while it is not known. */
  total: number | null;
  /** Shown under the bar, such as the time left. */
  detail?: ReactNode;
  action?: ReactNode;
}

export function ProgressBar({ label, done, total, detail, action }: ProgressBarProps): ReactNode {
  const percent = total ? Math.min(100, Math.floor((100 * done) / total)) : undefined;
  return (
    <div className={styles.progress}>
      <div className={styles.body}>
        <span aria-hidden>{label}</span>
        <div role="progressbar" aria-label={label} aria-valuenow={percent} className={styles.track}>
          <div
            className={percent === undefined ? styles.unknown : styles.fill}
            style={{ inlineSize: `${percent ?? 30}%` }}
          />
        </div>
        {detail && <span className={styles.detail}>{detail}</span>}
      </div>
      {action}
    </div>
  );
}
