import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Citation } from '../../engine/contract.ts';
import { formatWhen } from '../kit/format.ts';
import { excerptOf } from '../kit/plain-text.ts';
import styles from './answers.module.css';

/** A cited passage. It opens its entry there. */
export function Quote({ citation }: { citation: Citation }): ReactNode {
  const { memoryId, when, passage, quote, markup } = citation;
  const words = excerptOf({ text: quote, markup }, { start: 0, end: quote.length }, []).map(
    ({ text }) => text,
  );
  return (
    <Link
      to="/entry/$id"
      params={{ id: memoryId }}
      search={{ from: passage.start, to: passage.end }}
      className={styles.quote}
    >
      <span className={styles.date}>{formatWhen(when, 'short')}</span>{' '}
      <span dir="auto" className={styles.words}>
        {words.join('').trim() || 'An entry without words'}
      </span>
    </Link>
  );
}

export function Quotes({ citations }: { citations: Citation[] }): ReactNode {
  if (citations.length === 0) return null;
  return (
    <ul className={styles.quotes}>
      {citations.map((citation, index) => (
        <li key={index}>
          <Quote citation={citation} />
        </li>
      ))}
    </ul>
  );
}
