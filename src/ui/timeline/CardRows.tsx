import type { ReactNode } from 'react';
import type { Scope } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { useViewState } from '../bridge/view-state.ts';
import { CATALOGUE_TOPICS } from '../filters/use-facets.ts';
import { Button } from '../kit/Button.tsx';
import { Loaded } from '../kit/States.tsx';
import { CardRow } from './CardRow.tsx';
import styles from './CardRows.module.css';

const MORE_CARDS = 30;

interface CardRowsProps {
  scope: Scope;
  /** How many cards it starts with. */
  initialCount: number;
  isMonthShown?: boolean;
  /** Shown in place of an empty list. */
  empty: ReactNode;
}

/** The newest cards of a part of the diary, and more on request. */
export function CardRows({ scope, initialCount, isMonthShown, empty }: CardRowsProps): ReactNode {
  const listKey = JSON.stringify([scope.filters, scope.within]);
  const [opened, setOpened, isLoaded] = useViewState<{ listKey: string; count: number } | null>(
    'card-list',
    null,
  );
  const count = opened?.listKey === listKey ? opened.count : initialCount;
  const list = useEngineQuery({
    key: ['card-list', scope, count],
    topics: CATALOGUE_TOPICS,
    async load() {
      const cards = await engine.browse.cards(scope, 0, count + 1);
      return { cards: cards.slice(0, count), hasMore: cards.length > count };
    },
    enabled: isLoaded,
    keepPrevious: true,
  });
  return (
    <Loaded query={list}>
      {({ cards, hasMore }) =>
        cards.length === 0 ? (
          empty
        ) : (
          <div className={styles.cards}>
            <ul>
              {cards.map((card) => (
                <li key={card.id}>
                  <CardRow card={card} isMonthShown={isMonthShown} />
                </li>
              ))}
            </ul>
            {hasMore && (
              <Button onClick={() => setOpened({ listKey, count: count + MORE_CARDS })}>Show more</Button>
            )}
          </div>
        )
      }
    </Loaded>
  );
}
