import { Link, useNavigate } from '@tanstack/react-router';
import { ArrowLeft, ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Around, LoadedCard } from '../../engine/contract.ts';
import { CardList } from '../kit/CardList.tsx';
import { formatWhen } from '../kit/format.ts';
import { Section } from '../kit/Layout.tsx';
import { openingOf } from '../kit/plain-text.ts';
import { useShortcuts } from '../kit/use-shortcuts.ts';
import { CardPreview } from '../timeline/CardPreview.tsx';
import styles from './Neighbours.module.css';

/** The days before and after an entry, and what else its own day holds. */
export function Neighbours({ around: { before, after, sameDay } }: { around: Around }): ReactNode {
  const navigate = useNavigate();
  const open = (card: LoadedCard | null) => () =>
    card && navigate({ to: '/entry/$id', params: { id: card.id } });
  useShortcuts({ '[': open(before), ']': open(after) });

  return (
    <>
      {(before ?? after) && (
        <nav aria-label="The days around it" className={styles.days}>
          {before && <Day card={before} side="prev" />}
          {after && <Day card={after} side="next" />}
        </nav>
      )}
      {sameDay.length > 0 && (
        <Section title="The same day">
          <CardList>
            {sameDay.map((card) => (
              <CardPreview key={card.id} card={card} as="li" />
            ))}
          </CardList>
        </Section>
      )}
    </>
  );
}

function Day({ card, side }: { card: LoadedCard; side: 'prev' | 'next' }): ReactNode {
  const [memory] = card.memories;
  return (
    <Link to="/entry/$id" params={{ id: card.id }} rel={side} className={styles.day}>
      <span className={styles.date}>
        {side === 'prev' ? (
          <ArrowLeft role="img" aria-label="Before:" />
        ) : (
          <ArrowRight role="img" aria-label="After:" />
        )}
        {formatWhen(card.when, 'short')}
      </span>
      <span dir="auto" className={styles.opening}>
        {memory && (memory.title || openingOf(memory))}
      </span>
    </Link>
  );
}
