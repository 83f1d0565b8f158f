import { Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../kit/Button.tsx';
import styles from './StarButton.module.css';

export function StarButton({ isStarred, onToggle }: { isStarred: boolean; onToggle: () => void }): ReactNode {
  return (
    <IconButton
      size="small"
      icon={Star}
      label="Star"
      className={styles.star}
      aria-pressed={isStarred}
      onClick={onToggle}
    />
  );
}
