import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Axis } from '../../diary/encoding.ts';
import styles from './Chip.module.css';

/** The look of a chip, for a link or a button. Add `data-axis` for colour. */
export const chipClass = styles.chip;

interface ChipProps {
  axis?: Axis | null;
  /** A small word before the label, such as "When". */
  kind?: string;
  label: string;
  onRemove?: () => void;
}

export function Chip({ axis, kind, label, onRemove }: ChipProps): ReactNode {
  return (
    <span className={styles.chip} data-axis={axis ?? undefined}>
      {kind && <span className={styles.kind}>{kind} </span>}
      <bdi>{label}</bdi>
      {onRemove && (
        <button type="button" className={styles.remove} aria-label={`Remove ${label}`} onClick={onRemove}>
          <X aria-hidden />
        </button>
      )}
    </span>
  );
}
