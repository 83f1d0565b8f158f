import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useEngineCall } from '../bridge/queries.ts';
import { useViewState } from '../bridge/view-state.ts';
import { Button } from '../kit/Button.tsx';
import { CardList } from '../kit/CardList.tsx';
import { formatCount, formatParts } from '../kit/format.ts';
import { Hint, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { CardPreview } from '../timeline/CardPreview.tsx';
import { KeepOutMenu } from './KeepOutMenu.tsx';
import styles from './OnThisDay.module.css';
import { useToday } from './use-today.ts';

const FIRST_CARDS = 3;
const MORE_CARDS = 20;

export function OnThisDay(): ReactNode {
  const today = useToday();
  const [limit, setLimit, isLoaded] = useViewState('on-this-day', FIRST_CARDS);
  const anniversaries = useEngineCall('browse', 'onThisDay', [today, limit], {
    topics: ['memories', 'knowledge', 'settings'],
    enabled: isLoaded,
    keepPrevious: true,
  });
  const day = formatParts(today, { day: 'numeric', month: 'long' });
  const isNearby = anniversaries.data?.shown.some(({ daysOff }) => daysOff > 0);

  return (
    <Section
      title="On this day"
      lead={isNearby ? `Nothing from ${day} itself, but these are close.` : undefined}
    >
      <Loaded query={anniversaries}>
        {({ shown, total }) =>
          total === 0 ? (
            <Hint>
              Nothing from {day} in earlier years. <Link to="/write">Write about today</Link>, and it will be
              here in a year.
            </Hint>
          ) : (
            <>
              <CardList>
                {shown.map(({ card, yearsAgo }) => (
                  <li key={card.id} className={styles.item}>
                    <CardPreview
                      card={card}
                      eyebrow={`${formatCount(yearsAgo, 'year')} ago`}
                      className={styles.card}
                    />
                    <KeepOutMenu card={card} className={styles.keepOut} />
                  </li>
                ))}
              </CardList>
              {total > shown.length && (
                <Button variant="quiet" className={styles.more} onClick={() => setLimit(limit + MORE_CARDS)}>
                  Show {Math.min(MORE_CARDS, total - shown.length)} more
                </Button>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
