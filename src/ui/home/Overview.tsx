import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { BackupReminder } from '../backup/BackupReminder.tsx';
import { useEngineCall } from '../bridge/queries.ts';
import { SampleDiary } from '../import/SampleDiary.tsx';
import { buttonClass } from '../kit/Button.tsx';
import { CardList } from '../kit/CardList.tsx';
import { Deferred } from '../kit/Deferred.tsx';
import { Hint, Section } from '../kit/Layout.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { Loaded } from '../kit/States.tsx';
import { OnThisDay } from '../on-this-day/OnThisDay.tsx';
import { CardPreview } from '../timeline/CardPreview.tsx';

const LanguagesOffer = lazyPart(async () => (await import('../packs/LanguagesOffer.tsx')).LanguagesOffer);

const RECENT_COUNT = 6;

/** The first screen of a diary that has entries, while nothing is being searched for. */
export function Overview(): ReactNode {
  const recent = useEngineCall('browse', 'recent', [RECENT_COUNT], { topics: ['memories', 'knowledge'] });
  const timelineLink = (
    <Link to="/timeline" className={buttonClass({ variant: 'quiet', size: 'small' })}>
      See all
    </Link>
  );
  return (
    <>
      <Hint>Say it as you would to a friend: roughly when, where, who with, what happened.</Hint>
      <Deferred>
        <LanguagesOffer />
      </Deferred>
      <SampleDiary />
      <BackupReminder />
      <OnThisDay />
      <Section title="Recent" actions={timelineLink}>
        <Loaded query={recent}>
          {(cards) => (
            <CardList>
              {cards.map((card) => (
                <CardPreview key={card.id} card={card} as="li" />
              ))}
            </CardList>
          )}
        </Loaded>
      </Section>
    </>
  );
}
