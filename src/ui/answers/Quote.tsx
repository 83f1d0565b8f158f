import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Span } from '../../diary/memory.ts';
import type { Citation, WordsAnswer } from '../../engine/contract.ts';
import { formatWhen } from '../kit/format.ts';
import { OriginLabel } from '../kit/OriginLabel.tsx';
import { entrySearchOf } from '../kit/origins.ts';
import { excerptOf } from '../kit/plain-text.ts';
import styles from './answers.module.css';

function piecesOf({ quote, markup, mark }: Citation): ReturnType<typeof excerptOf<Span>> {
  return excerptOf({ text: quote, markup }, { start: 0, end: quote.length }, mark ? [mark] : []);
}

/** An answer's words as they read in the entry, without Markdown's signs. */
export function wordsOfAnswer({ text, citations: [citation] }: WordsAnswer): string {
  const marked = citation ? piecesOf(citation).filter(({ mark }) => mark) : [];
  return marked.map((piece) => piece.text).join('') || text;
}

/** A cited passage, with the answer marked. It opens its entry there. */
export function Quote({ citation }: { citation: Citation }): ReactNode {
  const { memoryId, when, passage, origin } = citation;
  const pieces = piecesOf(citation);
  return (
    <Link
      to="/entry/$id"
      params={{ id: memoryId }}
      search={entrySearchOf(passage, origin)}
      className={styles.quote}
    >
      <span className={styles.date}>{formatWhen(when, 'short')}</span>{' '}
      <span dir="auto" className={styles.words}>
        {origin && <OriginLabel origin={origin} />}
        {pieces.some(({ text }) => text.trim() !== '')
          ? pieces.map(({ text, mark }, at) => (mark ? <mark key={at}>{text}</mark> : text))
          : 'An entry without words'}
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
