import type { ReactNode } from 'react';
import styles from './CardList.module.css';

/** A column of cards, each with `as="li"`. */
export function CardList({ children }: { children: ReactNode }): ReactNode {
  return <ul className={styles.list}>{children}</ul>;
}
