import { SearchX } from 'lucide-react';
import { Fragment, memo, type ReactNode } from 'react';
import type { Filters } from '../../diary/catalogue.ts';
import { Button } from '../kit/Button.tsx';
import { Deferred } from '../kit/Deferred.tsx';
import { Hint, Stack } from '../kit/Layout.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { Empty } from '../kit/States.tsx';
import { Caveats } from './Caveats.tsx';
import { narrowedTo, narrowingOf } from './narrowing.ts';
import { QueryChips } from './QueryChips.tsx';
import { ResultCard } from './ResultCard.tsx';
import styles from './Results.module.css';
import { type ChangeSearch, PAGE_SIZE, type SearchState } from './search-state.ts';
import type { Answered } from './use-results.ts';
import { useSteadyHits } from './use-steady-hits.ts';

const ResultTools = lazyPart(async () => (await import('./ResultTools.tsx')).ResultTools);
const AnswerCard = lazyPart(async () => (await import('../answers/AnswerCard.tsx')).AnswerCard);

interface FindingsProps extends Omit<SearchState, 'text'> {
  answered: Answered;
  onChange: ChangeSearch;
  filters: Filters;
  onFiltersChange: (filters: Filters) => void;
}

/** All that a search found. It takes no typed text, so a key press draws none of it again. */
export const Findings = memo(function Findings({ dismissed, limit, ...tools }: FindingsProps): ReactNode {
  const { answered, onChange, onFiltersChange } = tools;
  const { question, response } = answered;
  const narrowing = narrowingOf(question);

  function widen(): void {
    onFiltersChange({});
    onChange({ period: null });
  }

  return (
    <>
      <QueryChips
        chips={response.reading.chips}
        dismissed={dismissed}
        onChange={(ids) => onChange({ dismissed: ids })}
      />
      <div className={styles.tools}>
        <Deferred>
          <ResultTools {...tools} />
        </Deferred>
      </div>
      <Deferred>
        <AnswerCard answered={answered} />
      </Deferred>
      <Caveats answered={answered} narrowing={narrowing} onWiden={widen} />
      {response.hits.length === 0 ? (
        <NothingFound narrowing={narrowing} onWiden={widen} />
      ) : (
        <Hits answered={answered} />
      )}
      {response.hits.length >= (question.limit ?? limit) && (
        <Button className={styles.more} onClick={() => onChange({ limit: limit + 2 * PAGE_SIZE })}>
          Show more
        </Button>
      )}
    </>
  );
});

function NothingFound({ narrowing, onWiden }: { narrowing: string[]; onWiden: () => void }): ReactNode {
  const isNarrowed = narrowing.length > 0;
  return (
    <Empty
      icon={SearchX}
      title="Nothing matches"
      actions={isNarrowed && <Button onClick={onWiden}>Search the whole diary</Button>}
    >
      {isNarrowed ? narrowedTo(narrowing) : 'Try fewer words, or ones that the entry itself might use.'}
    </Empty>
  );
}

function Hits({ answered }: { answered: Answered }): ReactNode {
  const { question, response } = answered;
  const { hits, isHeld, watchers } = useSteadyHits(answered);
  const goodCount = isHeld ? 0 : hits.findLastIndex(({ isGood }) => isGood) + 1;
  return (
    <div {...watchers}>
      <Stack>
        {hits.map((hit, rank) => (
          <Fragment key={hit.memory.id}>
            {rank > 0 && rank === goodCount && <Hint className={styles.divider}>Less close</Hint>}
            <ResultCard hit={hit} gate={response.gate} question={question} />
          </Fragment>
        ))}
      </Stack>
    </div>
  );
}
