import type { ReactNode } from 'react';
import type { PartialMatch } from '../../engine/contract.ts';
import { useIndexingStatus } from '../bridge/use-indexing-status.ts';
import { Button } from '../kit/Button.tsx';
import { Deferred } from '../kit/Deferred.tsx';
import { formatCount } from '../kit/format.ts';
import { Hint } from '../kit/Layout.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { Notice } from '../kit/States.tsx';
import { narrowedTo } from './narrowing.ts';
import type { Answered } from './use-results.ts';

const PackOffer = lazyPart(async () => (await import('../packs/PackOffer.tsx')).PackOffer);
const LanguagesOffer = lazyPart(async () => (await import('../packs/LanguagesOffer.tsx')).LanguagesOffer);
const FileOffers = lazyPart(async () => (await import('../files/FileOffers.tsx')).FileOffers);

/** "Nothing about skiing. 22 entries mention Owen." */
function partsOf({ event, named }: PartialMatch): string {
  const mention = ({ label, count }: PartialMatch['named'][number]): string =>
    count === 0
      ? `Nothing about ${label}.`
      : `${formatCount(count, 'entry mentions', 'entries mention')} ${label}.`;
  return [...(event ? [event] : []), ...named].map(mention).join(' ');
}

interface CaveatsProps {
  answered: Answered;
  narrowing: string[];
  onWiden: () => void;
}

/** What the results do not show: that nothing matches well, that a question has no answer, or that less was checked. */
export function Caveats({ answered: { response }, narrowing, onWiden }: CaveatsProps): ReactNode {
  const { checking, confident, partial, reading, answers, hits, gate, isMultilingual } = response;
  const phase = useIndexingStatus()?.phase;
  const isIndexing = phase === 'reading' || phase === 'embedding' || phase === 'paused';
  const isUnanswered = checking === 'done' && reading.asked !== null && answers.length === 0;
  // Nothing has read them, so nothing may be said against them either.
  const isUnchecked = isMultilingual && checking === 'unavailable' && !confident;
  const isQueryForeign = (reading.language ?? 'en') !== 'en';
  const isNarrowed = narrowing.length > 0;

  function advice(): string {
    if (isUnanswered) return 'Or not plainly enough to be sure. These are the nearest entries.';
    if (checking === 'unavailable') return 'No entry has all of these words. These are the nearest.';
    return partial
      ? 'These are the nearest entries.'
      : 'These are the nearest entries. Try other words, or add who was there or roughly when.';
  }

  return (
    <>
      {hits.length > 0 && !isUnchecked && (isUnanswered || (!confident && checking !== 'pending')) && (
        <Notice
          title={isUnanswered ? 'Your diary doesn’t say' : 'Nothing matches well'}
          actions={
            isNarrowed && (
              <Button size="small" onClick={onWiden}>
                Search the whole diary
              </Button>
            )
          }
        >
          {partial && !isUnanswered && <bdi>{partsOf(partial)} </bdi>}
          {advice()}
          {isNarrowed && ` ${narrowedTo(narrowing)}`}
          {isIndexing && ' Indexing has not reached every entry yet, so a better one may still turn up.'}
        </Notice>
      )}
      {isUnanswered && hits.length > 0 && (
        <Deferred>
          <PackOffer pack="careful" />
        </Deferred>
      )}
      {!confident && checking !== 'pending' && !isUnanswered && (
        <Deferred>
          <FileOffers />
        </Deferred>
      )}
      {(isQueryForeign || !confident) && (
        <Deferred>
          <LanguagesOffer isQueryForeign={isQueryForeign} />
        </Deferred>
      )}
      {isUnchecked ? (
        <Hint>
          These are the nearest in meaning. Only English is checked against your words, or answered from.
          {isNarrowed && ` ${narrowedTo(narrowing)}`}
        </Hint>
      ) : gate === null && reading.topic !== '' ? (
        <Hint>Matching words, names and dates. Meaning joins in once the model is ready.</Hint>
      ) : (
        checking === 'unavailable' && (
          <Hint>These entries were not read, so only the same words count as a good match.</Hint>
        )
      )}
    </>
  );
}
